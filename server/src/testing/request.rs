use std::net::SocketAddr;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::ConnectInfo;
use axum::http::{HeaderName, HeaderValue, Method, Request, header};
use serde_json::Value;
use tower::ServiceExt;

use super::{TestClient, TestResponse};
use crate::caller::ToolCaller;
use crate::resolvers::load_account;
use crate::tool::StandIn;

/// A request that has not been sent yet.
#[must_use = "call `.send().await`"]
pub struct TestRequest {
    client: TestClient,
    request: Request<Bytes>,
    is_browser: bool,
}

impl TestRequest {
    pub(super) fn from_browser(client: TestClient, method: Method, path: &str) -> Self {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .body(Bytes::new());
        let request = request.unwrap_or_else(|error| panic!("{path:?} is not a path: {error}"));
        Self {
            client,
            request,
            is_browser: true,
        }
    }

    pub(super) fn from_mcp_client(
        client: TestClient,
        path: &str,
        caller: Option<ToolCaller>,
    ) -> Self {
        let mut this = Self {
            is_browser: false,
            ..Self::from_browser(client, Method::POST, path)
        };
        if let Some(caller) = caller {
            this.request.extensions_mut().insert(StandIn(caller));
        }
        this
    }

    /// Sets a header.
    #[track_caller]
    pub fn header(mut self, name: &str, value: &str) -> Self {
        let name = HeaderName::try_from(name).expect("a header's name");
        self.request.headers_mut().insert(
            name,
            HeaderValue::try_from(value).expect("a header's value"),
        );
        self
    }

    /// Removes a header.
    pub fn without_header(mut self, name: &str) -> Self {
        self.request.headers_mut().remove(name);
        self
    }

    /// Sends JSON.
    pub fn json(self, value: &Value) -> Self {
        self.header("content-type", "application/json")
            .body(value.to_string())
    }

    /// Sends a URL-encoded form.
    pub fn form(self, fields: &[(&str, &str)]) -> Self {
        let body = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(fields)
            .finish();
        self.header("content-type", "application/x-www-form-urlencoded")
            .body(body)
    }

    /// Sends these bytes.
    pub fn body(mut self, body: impl Into<Bytes>) -> Self {
        *self.request.body_mut() = body.into();
        self
    }

    /// Sends the request and reads the whole answer.
    pub async fn send(self) -> TestResponse {
        let Self {
            client,
            mut request,
            is_browser,
        } = self;
        let site = &client.app.runtime().site;
        let own_host = site
            .url
            .origin()
            .split_once("://")
            .and_then(|(_, host)| HeaderValue::try_from(host).ok());
        let cookies = is_browser
            .then(|| client.browser().cookie_header())
            .flatten();
        for (name, value) in [(header::HOST, own_host), (header::COOKIE, cookies)] {
            if let Some(value) = value {
                request.headers_mut().entry(name).or_insert(value);
            }
        }
        request
            .extensions_mut()
            .insert(ConnectInfo(SocketAddr::new(client.address, 49152)));
        if let Some(id) = client.user_id.as_ref().filter(|_| is_browser) {
            let user = load_account(site, ToolCaller::user(id))
                .await
                .ok()
                .filter(|user| user.account().is_some());
            let user = user.unwrap_or_else(|| {
                panic!("`acting_as` needs an `AgentsConfig::host` that knows the user {id:?}")
            });
            request.extensions_mut().insert(StandIn(user));
        }

        let Ok(response) = client
            .app
            .clone()
            .oneshot(request.clone().map(Body::from))
            .await;
        let (head, body) = response.into_parts();
        let body = to_bytes(body, usize::MAX)
            .await
            .expect("the answer's body broke off");
        let response = TestResponse::new(request, head, body, !is_browser);
        if is_browser {
            client
                .browser()
                .remember(response.headers(), &response.text());
        }
        response
    }
}
