use std::sync::{Arc, PoisonError};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde_json::Value;
use suprnova_webmcp_schema::wire::{ELEMENT_ID, INERTIA_FIELD};

use super::Assets;
use super::list::{list_json, offered};
use super::offers::offer;
use crate::refusal::Refusal;
use crate::tool::Visit;

/// The tools of the page that a handler is rendering. Take it as an argument.
#[derive(Clone)]
pub struct PageTools {
    pub(crate) visit: Arc<Visit>,
    pub(crate) parts: Arc<Parts>,
}

impl PageTools {
    /// Offers more tools, on this response alone.
    ///
    /// A name that no page can offer, or a 65th tool, is an error that names it.
    pub fn add(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Refusal> {
        let mut all = offered(&self.visit, &self.parts)?;
        for name in names {
            let tool = self.visit.runtime.tools.for_page(name.as_ref());
            tool.and_then(|tool| offer(&mut all, tool))
                .map_err(Refusal::miswired)?;
        }
        *self
            .visit
            .added_tools
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = all;
        Ok(())
    }

    /// HTML for the page's `<head>`: the list, and the app's CSRF token if it has one.
    pub async fn element(&self) -> Result<String, Refusal> {
        let list = list_json(&self.visit, &self.parts).await?;
        let mut html =
            format!(r#"<script type="application/json" id="{ELEMENT_ID}">{list}</script>"#);
        let host = self.visit.runtime.site.host.as_ref();
        if let Some(token) = host.and_then(|host| host.csrf_token(&self.parts)) {
            self.visit.depends_on_viewer.set();
            let token = html_escape::encode_double_quoted_attribute(token.value());
            html.push_str(&format!(r#"<meta name="csrf-token" content="{token}">"#));
        }
        Ok(html)
    }

    /// All that a page with no bundler needs in its `<head>`: [`element`](Self::element), and the
    /// script that registers the list and the forms marked `data-agent-tool`.
    pub async fn head(&self) -> Result<String, Refusal> {
        let script = self.asset_url("page.js");
        let script = html_escape::encode_double_quoted_attribute(&script);
        Ok(format!(
            r#"{}<script type="module" src="{script}"></script>"#,
            self.element().await?
        ))
    }

    /// The module from which such a page's own script imports `registerPageTool`.
    pub fn api_url(&self) -> String {
        self.asset_url("api.js")
    }

    /// For development, on a page with no bundler: a script that adds a panel to list and run the
    /// page's tools. `endpoint` is the MCP endpoint's path as a browser reaches it, such as `/mcp`.
    pub fn devtools(&self, endpoint: &str) -> String {
        let script = self.asset_url("devtools.js");
        let [script, endpoint] =
            [&*script, endpoint].map(html_escape::encode_double_quoted_attribute);
        format!(r#"<script type="module" src="{script}" data-mcp-endpoint="{endpoint}"></script>"#)
    }

    pub(crate) fn asset_url(&self, file: &str) -> String {
        let assets = self.visit.runtime.services.get::<Assets>();
        assets
            .expect("every app mounts the runtime's files")
            .url(file)
    }

    /// Adds `agentTools` to the Inertia page object of a first visit. Later visits get it by themselves.
    pub async fn merge_into(&self, page: &mut Value) -> Result<(), Refusal> {
        let page = page.as_object_mut().ok_or_else(|| {
            Refusal::miswired("`PageTools::merge_into` takes Inertia's page object. Pass the value that holds `props`.")
        })?;
        let list = list_json(&self.visit, &self.parts).await?;
        let list =
            serde_json::from_str(&list).map_err(|error| Refusal::miswired(error.to_string()))?;
        page.insert(INERTIA_FIELD.to_owned(), list);
        self.visit.has_inertia_list.set();
        Ok(())
    }
}

impl<S: Send + Sync> FromRequestParts<S> for PageTools {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let visit = Arc::clone(Visit::of(&parts.extensions)?);
        Ok(Self {
            visit,
            parts: Arc::new(parts.clone()),
        })
    }
}
