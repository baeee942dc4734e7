use std::borrow::Cow;
use std::fmt;

use axum::body::Bytes;
use axum::http::response::Parts;
use axum::http::{HeaderMap, Request, StatusCode, header};
use serde_json::Value;
use suprnova_webmcp_schema::wire::{ELEMENT_ID, INERTIA_FIELD};

/// An answer, with the request that it answers. A failed assertion prints both.
pub struct TestResponse {
    request: Request<Bytes>,
    head: Parts,
    body: Bytes,
    is_mcp: bool,
}

impl TestResponse {
    pub(super) fn new(request: Request<Bytes>, head: Parts, body: Bytes, is_mcp: bool) -> Self {
        Self {
            request,
            head,
            body,
            is_mcp,
        }
    }

    pub(super) fn request_json(&self) -> Value {
        serde_json::from_slice(self.request.body()).unwrap_or_default()
    }

    /// The HTTP status.
    pub fn status(&self) -> StatusCode {
        self.head.status
    }

    /// The answer's headers.
    pub fn headers(&self) -> &HeaderMap {
        &self.head.headers
    }

    /// One header's first value.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers().get(name)?.to_str().ok()
    }

    /// The body.
    pub fn bytes(&self) -> &[u8] {
        &self.body
    }

    /// The body as text.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.body)
    }

    /// The messages of an event stream, in order.
    pub fn events(&self) -> Vec<Value> {
        self.text()
            .lines()
            .filter_map(|line| serde_json::from_str(line.strip_prefix("data:")?).ok())
            .collect()
    }

    /// The body as JSON, or the last message of an event stream.
    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_slice(&self.body)
            .ok()
            .or_else(|| self.events().pop())
        {
            Some(json) => json,
            None => self.fail("JSON"),
        }
    }

    /// The `result` of an MCP reply.
    #[track_caller]
    pub fn result(&self) -> Value {
        match self.json().get_mut("result") {
            Some(result) => result.take(),
            None => self.fail("an MCP result"),
        }
    }

    /// The JSON that the tool answered, by either way in.
    #[track_caller]
    pub fn output(&self) -> Value {
        self.assert_ok();
        if !self.is_mcp {
            return self.json();
        }
        let result = self.result();
        let from_text = || serde_json::from_str(result["content"][0]["text"].as_str()?).ok();
        match result.get("structuredContent").cloned().or_else(from_text) {
            Some(output) => output,
            None => self.fail("a tool that answers JSON"),
        }
    }

    /// The names in a `tools/list` reply, a page's list element or an Inertia page object.
    #[track_caller]
    pub fn tool_names(&self) -> Vec<String> {
        let text = self.text();
        let element = text
            .split_once(&format!(r#"id="{ELEMENT_ID}">"#))
            .and_then(|(_, rest)| rest.split_once("</script>"));
        let list = match element {
            Some((json, _)) => serde_json::from_str(json).unwrap_or_default(),
            None if self.is_mcp => self.result()["tools"].take(),
            None => self.json()[INERTIA_FIELD].take(),
        };
        let Value::Array(tools) = list else {
            self.fail("a list of tools")
        };
        tools
            .iter()
            .filter_map(|tool| tool["name"].as_str().map(str::to_owned))
            .collect()
    }

    /// Whether the call failed: by its status, as a JSON-RPC error, or with `isError`.
    pub fn is_error(&self) -> bool {
        let failed = |reply: Value| !reply["error"].is_null() || reply["result"]["isError"] == true;
        !self.status().is_success() || (self.is_mcp && !self.body.is_empty() && failed(self.json()))
    }

    /// Panics if the call failed.
    #[track_caller]
    pub fn assert_ok(&self) -> &Self {
        if self.is_error() {
            self.fail("a success")
        } else {
            self
        }
    }

    /// Panics unless the answer has this status.
    #[track_caller]
    pub fn assert_status(&self, status: u16) -> &Self {
        if self.status() == status {
            self
        } else {
            self.fail(format_args!("status {status}"))
        }
    }

    /// Panics unless the call failed and its answer contains `text`.
    #[track_caller]
    pub fn assert_error(&self, text: &str) -> &Self {
        if self.is_error() && self.text().contains(text) {
            self
        } else {
            self.fail(format_args!("an error with {text:?}"))
        }
    }

    #[track_caller]
    fn fail(&self, expected: impl fmt::Display) -> ! {
        panic!("expected {expected}, but the exchange was:\n\n{self:?}")
    }
}

/// The whole exchange, less its credentials, since test logs are often public.
impl fmt::Debug for TestResponse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "> {} {}", self.request.method(), self.request.uri())?;
        write_message(f, '>', self.request.headers(), self.request.body())?;
        writeln!(f, "\n< {}", self.status())?;
        write_message(f, '<', self.headers(), &self.body)
    }
}

fn write_message(
    f: &mut fmt::Formatter<'_>,
    mark: char,
    headers: &HeaderMap,
    body: &[u8],
) -> fmt::Result {
    for (name, value) in headers {
        let is_secret = [header::AUTHORIZATION, header::COOKIE, header::SET_COOKIE].contains(name)
            || name.as_str().ends_with("-token");
        let value = if is_secret {
            "(hidden)".into()
        } else {
            String::from_utf8_lossy(value.as_bytes())
        };
        writeln!(f, "{mark} {name}: {value}")?;
    }
    writeln!(f, "{mark}\n{mark} {}", String::from_utf8_lossy(body))
}
