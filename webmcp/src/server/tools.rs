//! The server's tools, for a Rust front end.

use std::rc::Rc;

use serde::Serialize;
use suprnova_webmcp_schema::wire::TOOL_REDIRECT_HEADER;
use suprnova_webmcp_schema::{Answer, Outcome};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::future_to_promise;

use super::list::{NO_ANSWER, list_text, server_tool};
use super::request::prepare;
use crate::js::{Callback, Js};
use crate::model_context::{require_browser, require_webmcp};
use crate::registry::Call;
use crate::{ToolHandle, ToolResult, WebMcpError, reply};

/// The `#[tool]` handlers that the server offers on this page.
#[derive(Clone)]
pub struct ServerTools {
    entries: Vec<Js>,
    confirm: Option<Rc<Callback>>,
}

impl ServerTools {
    /// Reads the list that `PageTools::element` wrote into the page. It needs no WebMCP.
    pub fn from_document() -> Result<Self, WebMcpError> {
        require_browser()?;
        Self::from_json(&list_text().into_text())
    }

    /// Reads a list that the app got some other way, such as after a sign-in.
    pub fn from_json(list: &str) -> Result<Self, WebMcpError> {
        require_browser()?;
        let list = Js::from(list).parsed();
        if !list.is_array() {
            return Err(WebMcpError::NoToolList);
        }
        Ok(Self {
            entries: list.into_items().collect(),
            confirm: None,
        })
    }

    /// The name of each tool, in the server's order.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.entries
            .iter()
            .map(|entry| entry.get("name").into_text())
    }

    /// Puts the question before a destructive call through `confirm`, instead of `window.confirm`.
    pub fn confirm_with<Asked>(mut self, confirm: impl Fn(String) -> Asked + 'static) -> Self
    where
        Asked: Future<Output = bool> + 'static,
    {
        self.confirm = Some(Rc::new(Callback::new(Box::new(move |question, _, _| {
            let answer = confirm(question.into_text());
            future_to_promise(async move { Ok(answer.await.into()) }).unchecked_into()
        }))));
        self
    }

    /// Offers every tool to the browser's agent. After a tool that is not read-only, the call
    /// waits for `refresh`, which should fetch the data on the screen again.
    pub fn register_all<Refreshed>(
        &self,
        refresh: impl Fn() -> Refreshed + 'static,
    ) -> Result<Vec<ToolHandle>, WebMcpError>
    where
        Refreshed: Future<Output = ()> + 'static,
    {
        require_webmcp()?;
        let refresh = Callback::new(Box::new(move |_, _, _| {
            let refreshed = refresh();
            let promise = future_to_promise(async move {
                refreshed.await;
                Ok(Js::undefined().into())
            });
            promise.unchecked_into()
        }));
        let hooks = Js::record().with("refresh", &*refresh);
        if let Some(confirm) = &self.confirm {
            hooks.set("confirm", &***confirm);
        }
        let closures = Rc::new((refresh, self.confirm.clone()));
        let register = |entry: &Js| {
            ToolHandle::register(server_tool(entry.clone(), hooks.clone(), closures.clone()))
        };
        self.entries.iter().map(register).collect()
    }

    /// Calls a tool from the app's own code, with or without WebMCP. It neither asks the user nor
    /// refreshes. A refusal, such as invalid input, is a result whose `is_error` is true.
    pub async fn call(
        &self,
        name: &str,
        input: &(impl Serialize + ?Sized),
    ) -> Result<ToolResult, WebMcpError> {
        let input =
            serde_json::to_string(input).map_err(|error| WebMcpError::Json(error.to_string()))?;
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.get("name") == name.into());
        let entry = entry.ok_or_else(|| WebMcpError::UnknownTool(name.into()))?;
        let tool = server_tool(entry.clone(), Js::undefined(), ());
        let mut call = Call::new(
            tool,
            Js::from(input.as_str()).parsed_exactly(),
            Js::undefined(),
        );
        match prepare(&mut call) {
            Ok(request) => send(request.unchecked_into())
                .await
                .map_err(|error| WebMcpError::Network(format!("{NO_ANSWER}{error}"))),
            Err(refusal) => Ok(ToolResult::error(refusal.message().into_text())),
        }
    }
}

async fn send(request: web_sys::Request) -> Result<ToolResult, gloo_net::Error> {
    let response = gloo_net::http::Request::from(request).send().await?;
    let header = |name| response.headers().get(name);
    let (content_type, redirect, retry_after) = (
        header("content-type"),
        header(TOOL_REDIRECT_HEADER),
        header("retry-after"),
    );
    let answer = Answer {
        status: response.status(),
        content_type: content_type.as_deref(),
        redirect: redirect.as_deref(),
        retry_after: retry_after.as_deref(),
        body: &response.binary().await?,
    };
    Ok(match answer.outcome::<Js>() {
        // The server's own text keeps every digit of a 64-bit integer.
        Outcome::Json(body) if !Js::from(body).parsed().is_undefined() => {
            ToolResult::from_json_text(body.into())
        }
        _ => ToolResult::from_js(&reply::into_result(reply::from_answer(&answer))),
    })
}

impl std::fmt::Debug for ServerTools {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
