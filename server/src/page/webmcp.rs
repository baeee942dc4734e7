//! The headers that let a page use WebMCP.

use std::sync::Arc;

use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::map_response;
use axum::response::Response;
use url::Url;

use crate::environment::setting;
use crate::mounts::RouterLayer;

const PERMISSIONS_POLICY: &str = "permissions-policy";

/// The Origin Trial token and the `tools` permissions policy, sent with every HTML page.
#[derive(Clone, Debug)]
#[must_use]
pub struct WebMcpConfig {
    token: Option<String>,
    /// `None` leaves the browser's default, which is the app's own origin.
    policy: Option<Policy>,
}

#[derive(Clone, Debug)]
enum Policy {
    Nobody,
    SelfAnd(Vec<String>),
}

impl WebMcpConfig {
    /// Takes the token from `WEBMCP_ORIGIN_TRIAL_TOKEN`, and sends no policy.
    pub fn new() -> Self {
        Self {
            token: setting("WEBMCP_ORIGIN_TRIAL_TOKEN"),
            policy: None,
        }
    }

    /// The token that turns WebMCP on for visitors who have not set the browser's flag.
    pub fn origin_trial_token(mut self, token: impl Into<String>) -> Self {
        self.token = Some(token.into());
        self
    }

    /// Sends `tools=(self …)`: the app's pages, and frames from these origins, may register tools.
    pub fn allow_tools(mut self, origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.policy = Some(Policy::SelfAnd(
            origins.into_iter().map(Into::into).collect(),
        ));
        self
    }

    /// Sends `tools=()`: no page may register a tool.
    pub fn deny_tools(mut self) -> Self {
        self.policy = Some(Policy::Nobody);
        self
    }

    /// `None` if there is nothing to send.
    pub(crate) fn headers(&self) -> Result<Option<PageHeaders>, String> {
        let token = self
            .token
            .as_deref()
            .map(str::trim)
            .filter(|token| !token.is_empty());
        let token = token.map(HeaderValue::try_from).transpose();
        let token = token
            .map_err(|_| "The Origin Trial token has a line break in it. Write it on one line.")?;
        let policy = match &self.policy {
            None => None,
            Some(Policy::Nobody) => Some("tools=()".to_owned()),
            Some(Policy::SelfAnd(origins)) => {
                let origins: String = origins
                    .iter()
                    .map(|origin| quoted_origin(origin))
                    .collect::<Result<_, _>>()?;
                Some(format!("tools=(self{origins})"))
            }
        };
        Ok((token.is_some() || policy.is_some()).then_some(PageHeaders { token, policy }))
    }
}

impl Default for WebMcpConfig {
    fn default() -> Self {
        Self::new()
    }
}

fn quoted_origin(text: &str) -> Result<String, String> {
    let origin = Url::parse(text)
        .ok()
        .map(|url| url.origin())
        .filter(url::Origin::is_tuple);
    let wrong = || {
        format!(
            "allow_tools: {text:?} is not an origin. Write one such as \"https://widget.example\"."
        )
    };
    origin
        .map(|origin| format!(" {:?}", origin.ascii_serialization()))
        .ok_or_else(wrong)
}

pub(crate) struct PageHeaders {
    token: Option<HeaderValue>,
    policy: Option<String>,
}

impl PageHeaders {
    pub(crate) fn into_layer(self) -> RouterLayer {
        let headers = Arc::new(self);
        let apply = move |mut response: Response| {
            headers.apply(response.headers_mut());
            async { response }
        };
        Box::new(move |routes| routes.layer(map_response(apply.clone())))
    }

    fn apply(&self, headers: &mut HeaderMap) {
        let content_type = headers
            .get(header::CONTENT_TYPE)
            .map_or(&[][..], HeaderValue::as_bytes);
        if !content_type
            .get(..9)
            .is_some_and(|start| start.eq_ignore_ascii_case(b"text/html"))
        {
            return;
        }
        if let Some(token) = &self.token {
            headers.append("origin-trial", token.clone());
        }
        // Lines join into one dictionary, whose last `tools` wins (RFC 9651 section 4.2.2).
        if let Some(Ok(policy)) = self.policy.as_deref().map(HeaderValue::try_from) {
            headers.append(PERMISSIONS_POLICY, policy);
        }
    }
}
