//! Requests that follow no redirect, and answers of a bounded size.

use std::time::Duration;

use reqwest::header::HeaderMap;
use reqwest::redirect::Policy;
use reqwest::{Client, Method, RequestBuilder, StatusCode};
use serde_json::Value;
use url::Url;

use super::{Fault, address};

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BODY_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub(super) struct Http {
    direct: Client,
    proxied: Client,
}

impl Http {
    pub(super) fn new() -> reqwest::Result<Self> {
        let builder = || {
            Client::builder()
                .user_agent(concat!("suprnova-doctor/", env!("CARGO_PKG_VERSION")))
                .redirect(Policy::none())
                .timeout(TIMEOUT)
        };
        Ok(Self {
            direct: builder().no_proxy().build()?,
            proxied: builder().build()?,
        })
    }

    pub(super) fn request(&self, method: Method, url: &Url) -> RequestBuilder {
        let client = if address::is_loopback(url) {
            &self.direct
        } else {
            &self.proxied
        };
        client.request(method, url.clone())
    }

    /// Asks for metadata as a client in a browser would, so that CORS shows in the answer.
    pub(super) async fn document(&self, url: &Url) -> Result<Answer, Fault> {
        let request = self.request(Method::GET, url);
        let request = request.header("accept", "application/json");
        send(request.header("origin", super::cors::STRANGER)).await
    }
}

pub(super) struct Answer {
    pub(super) url: Url,
    pub(super) status: StatusCode,
    headers: HeaderMap,
    body: Vec<u8>,
}

pub(super) async fn send(request: RequestBuilder) -> Result<Answer, Fault> {
    let mut response = request.send().await.map_err(unreachable)?;
    let (url, mut body) = (response.url().clone(), Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        if body.len() + chunk.len() > MAX_BODY_BYTES {
            return Err(Fault::new(
                format!("{url} answered with more than 4 MiB."),
                "Check that the address is the app's. No MCP or OAuth answer should be this large.",
            ));
        }
        body.extend(chunk);
    }
    Ok(Answer {
        url,
        status: response.status(),
        headers: response.headers().clone(),
        body,
    })
}

pub(super) fn unreachable(error: reqwest::Error) -> Fault {
    let url = error.url().map_or("The app".into(), Url::to_string);
    let cause = anyhow::Error::new(error).root_cause().to_string();
    Fault::new(
        format!("{url} did not answer: {cause}."),
        "Check that the app is running, and the scheme, host, port and certificate.",
    )
}

impl Answer {
    /// Every value of the header, joined by commas. Empty if there is none.
    pub(super) fn header(&self, name: &str) -> String {
        let values = self.headers.get_all(name).iter();
        let values = values.map(|value| String::from_utf8_lossy(value.as_bytes()));
        values.collect::<Vec<_>>().join(", ")
    }

    /// Whether a header that holds a list has this item.
    pub(super) fn lists(&self, name: &str, item: &str) -> bool {
        let list = self.header(name);
        list.split(',')
            .any(|listed| listed.trim().eq_ignore_ascii_case(item))
    }

    /// The body, or the last message if it is an event stream. Null if it is neither.
    pub(super) fn json(&self) -> Value {
        let text = String::from_utf8_lossy(&self.body);
        let mut text = text.trim_start_matches('\u{feff}');
        if self.header("content-type").starts_with("text/event-stream") {
            let mut data = text.lines().filter_map(|line| line.strip_prefix("data:"));
            text = data.next_back().unwrap_or_default();
        }
        serde_json::from_str(text).unwrap_or_default()
    }

    /// Such as `403 Forbidden ("Sign in.")`, for the end of a sentence.
    pub(super) fn summary(&self) -> String {
        let (status, json) = (self.status, self.json());
        if let Some(message) = json["error"]["message"].as_str() {
            format!("{status} (\"{message}\")")
        } else if status.is_redirection() {
            format!("{status} to {}", self.header("location"))
        } else if self.header("content-type").starts_with("text/html") {
            format!("{status} with an HTML page")
        } else {
            status.to_string()
        }
    }

    /// The fault for an answer that no check has a better explanation of.
    pub(super) fn unexpected(&self, request: &str) -> Fault {
        let fix = match self.status.as_u16() {
            429 => {
                "Wait a minute. Behind a proxy, set `trusted_proxies`, or all guests share one budget."
            }
            502..=504 => {
                "Check that the proxy reaches the app, and that the app reaches its stores."
            }
            500.. => "Read the app's log.",
            300..400 => {
                "Use the address that it leads to. If that is a sign-in page, let this path past the proxy's login."
            }
            _ => "Make the proxy pass this path to the app unchanged.",
        };
        let what = format!("{} answered {request} with {}.", self.url, self.summary());
        Fault::new(what, fix)
    }
}
