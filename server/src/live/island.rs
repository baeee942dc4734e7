//! A component's place in a page.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use html_escape::encode_double_quoted_attribute as attribute;
use serde_json::Value;
use tokio::sync::OnceCell;

use super::component::{Actions, Runs};
use super::context::Context;
use super::error::Result;
use super::in_page::snapshot;
use super::instance::Instance;
use super::key::{KEY_RULE, is_key};
use super::service::Service;
use crate::account::Account;
use crate::page::{PageTools, describe};
use crate::refusal::Refusal;

/// Draws the islands of one page, with [`island!`](super::island). Take it as a handler's
/// argument; `S` is the router's state.
pub struct Live<S = ()> {
    page: PageTools,
    state: S,
    keys: Mutex<HashSet<String>>,
    /// Loaded for the first island, since the handler may sign a user in before that.
    viewer: OnceCell<Option<Account>>,
}

/// A rendered component, with its snapshot, its tools and the script that runs it. It displays as
/// HTML, which askama does not escape again.
#[derive(Clone, Debug)]
pub struct Island(String);

impl<S: Clone + Send + Sync> Live<S> {
    /// For code that has the page's [`PageTools`], and is not a handler.
    pub fn new(page: PageTools, state: S) -> Self {
        Self {
            page,
            state,
            keys: Mutex::default(),
            viewer: OnceCell::new(),
        }
    }

    #[doc(hidden)]
    pub async fn __island<C: Runs<S>>(&self, key: String, component: C) -> Result<Island> {
        self.claim(&key)?;
        let (visit, mut parts) = (&self.page.visit, Parts::clone(&self.page.parts));
        // Two viewers of one cached snapshot would make each other's stale.
        visit.depends_on_viewer.set();
        let viewer = self
            .viewer
            .get_or_try_init(|| visit.current_viewer(&mut parts))
            .await?;
        let caller = visit.browser_caller(viewer.clone(), &parts);
        let mut context = Context::new(parts, self.state.clone(), caller)?;
        let route = context
            .service
            .paths
            .get(C::NAME)
            .ok_or_else(Service::unrouted)?;
        let url = context.service.site.url.public_path(route).into_owned();

        let mut instance = Instance::new(component, &context)?;
        instance.load(&mut context).await?;
        Ok(Island(format!(
            r#"<div live:key="{key}" live:url="{}" live:snapshot="{}" live:tools="{}">{}</div><script type="module" src="{}"></script>"#,
            attribute(&url),
            snapshot(&instance, &context)?,
            attribute(&tools::<C, S>(&key, &context).to_string()),
            instance.component.render()?,
            attribute(&self.page.asset_url("live.js")),
        )))
    }

    fn claim(&self, key: &str) -> Result<(), Refusal> {
        if !is_key(key) {
            return Err(Refusal::miswired(format!(
                "This page cannot be drawn, because {KEY_RULE}."
            )));
        }
        let mut keys = self.keys.lock().unwrap_or_else(PoisonError::into_inner);
        match keys.insert(key.to_owned()) {
            true => Ok(()),
            false => Err(Refusal::miswired(format!(
                "Two islands of this page have the key `{key}`. Give each its own, outside any loop."
            ))),
        }
    }
}

/// The browser tools that the viewer may call, as entries of a page's list.
fn tools<C: Actions, S>(key: &str, context: &Context<S>) -> Value {
    let (runtime, caller) = (&context.visit.runtime, &context.caller);
    let entries = C::ACTIONS.iter().filter_map(|action| {
        let definition = action
            .tool
            .filter(|tool| tool.surfaces.page && tool.admits(caller).is_ok())?;
        let tool = runtime
            .tools
            .get(definition.name)
            .filter(|tool| runtime.shows(caller, tool))?;
        let mut entry = describe(tool, &runtime.site.url);
        entry["name"] = format!("{}-{key}", definition.name).into();
        entry["inputSchema"] = (action.schema)().clone();
        Some(entry)
    });
    entries.collect()
}

impl<S: Clone + Send + Sync> FromRequestParts<S> for Live<S> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let page = PageTools::from_request_parts(parts, state).await?;
        Ok(Self::new(page, state.clone()))
    }
}

impl fmt::Display for Island {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl askama::filters::HtmlSafe for Island {}
