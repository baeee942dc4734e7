use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::Method;
use serde_json::Value;
use suprnova_webmcp_schema::wire::TOOL_CALL_HEADER;

use super::browser::Browser;
use super::{TestMcp, TestRequest};
use crate::dispatch::target;
use crate::routing::App;

/// A browser and an MCP client for one app. Clones share their cookies.
#[derive(Clone)]
#[must_use]
pub struct TestClient {
    pub(super) app: App,
    pub(super) user_id: Option<String>,
    pub(super) address: IpAddr,
    browser: Arc<Mutex<Browser>>,
}

impl TestClient {
    /// A guest at 127.0.0.1, with no cookies.
    pub fn new(app: App) -> Self {
        Self {
            app,
            user_id: None,
            address: Ipv4Addr::LOCALHOST.into(),
            browser: Arc::default(),
        }
    }

    /// Another browser, in which the user with this id is signed in. The app's `Host` must know them.
    pub fn acting_as(&self, user_id: impl ToString) -> Self {
        Self {
            user_id: Some(user_id.to_string()),
            browser: Arc::default(),
            ..self.clone()
        }
    }

    /// The same client at another address.
    pub fn at_address(&self, address: impl Into<IpAddr>) -> Self {
        Self {
            address: address.into(),
            ..self.clone()
        }
    }

    /// Calls a tool as a page does: with the session, the CSRF token and the tool-call header.
    ///
    /// # Panics
    ///
    /// If there is no such tool, or the arguments cannot fill its path, so that no page could send the call.
    #[track_caller]
    pub fn tool(&self, name: &str, arguments: Value) -> TestRequest {
        let tools = &self.app.runtime().tools;
        let Some(tool) = tools.get(name) else {
            let names: Vec<_> = tools.iter().map(|tool| tool.name()).collect();
            panic!("no route serves a tool named {name:?}; the tools are {names:?}");
        };
        let target = target(tool, &arguments);
        let target = target
            .unwrap_or_else(|why| panic!("a page would not send this call of `{name}`: {why}"));
        let request = self.request(tool.method().clone(), &target.to_string());
        let request = self
            .with_csrf_token(request)
            .header(TOOL_CALL_HEADER, name)
            .header("accept", "application/json");
        if tool.takes_query() {
            request
        } else {
            request.json(&arguments)
        }
    }

    pub(super) fn with_csrf_token(&self, request: TestRequest) -> TestRequest {
        match self.browser().csrf_header() {
            Some((header, token)) => request.header(header, &token),
            None => request,
        }
    }

    /// Follows a link.
    pub fn get(&self, path: &str) -> TestRequest {
        self.request(Method::GET, path)
    }

    /// Posts from one of the app's own pages.
    pub fn post(&self, path: &str) -> TestRequest {
        self.request(Method::POST, path)
    }

    /// Sends any request from one of the app's own pages.
    pub fn request(&self, method: Method, path: &str) -> TestRequest {
        TestRequest::from_browser(self.clone(), method, path)
            .header("sec-fetch-site", "same-origin")
    }

    /// A client of the MCP endpoint. It has no cookies, and is a guest until it is given a caller or a token.
    pub fn mcp(&self) -> TestMcp {
        TestMcp::new(self.clone())
    }

    pub(super) fn browser(&self) -> MutexGuard<'_, Browser> {
        self.browser.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
