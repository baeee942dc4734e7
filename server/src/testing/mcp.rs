use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::{TestClient, TestRequest, TestResponse};
use crate::caller::ToolCaller;
use crate::mcp::Revision;

/// An MCP client, on revision 2026-07-28 unless told otherwise.
#[derive(Clone)]
#[must_use]
pub struct TestMcp {
    client: TestClient,
    path: String,
    caller: Option<ToolCaller>,
    revision: Revision,
    capabilities: Value,
    headers: Vec<(String, String)>,
}

impl TestMcp {
    pub(super) fn new(client: TestClient) -> Self {
        Self {
            path: client.app.servers()[0].settings.path.clone(),
            client,
            caller: None,
            revision: Revision::July2026,
            capabilities: json!({}),
            headers: Vec::new(),
        }
    }

    /// Calls as if a token had resolved to `caller`.
    pub fn as_caller(mut self, caller: ToolCaller) -> Self {
        self.caller = Some(caller);
        self
    }

    /// Calls with a real token, which the app's resolvers check.
    pub fn bearer(self, token: &str) -> Self {
        self.header("authorization", &format!("Bearer {token}"))
    }

    /// Calls another endpoint than the main one.
    pub fn at(mut self, path: &str) -> Self {
        self.path = path.to_owned();
        self
    }

    /// Speaks another revision, such as `2025-11-25`.
    #[track_caller]
    pub fn revision(mut self, revision: &str) -> Self {
        self.revision = Revision::parse(revision).expect("a revision that the endpoint supports");
        self
    }

    /// Declares client capabilities, such as `{"elicitation": {}}`.
    pub fn capabilities(mut self, capabilities: Value) -> Self {
        self.capabilities = capabilities;
        self
    }

    /// Sets a header on every request.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Sends `tools/call`.
    pub async fn call(&self, name: &str, arguments: Value) -> TestResponse {
        self.request(
            "tools/call",
            json!({ "name": name, "arguments": arguments }),
        )
        .send()
        .await
    }

    /// Repeats the call that `asked` answered with a question, with these `inputResponses`.
    pub async fn answer(&self, asked: &TestResponse, responses: Value) -> TestResponse {
        let mut params = asked.request_json()["params"].take();
        params["inputResponses"] = responses;
        params["requestState"] = asked.result()["requestState"].take();
        self.request("tools/call", params).send().await
    }

    /// Sends `tools/list`.
    pub async fn list(&self) -> TestResponse {
        self.request("tools/list", json!({})).send().await
    }

    /// Any request, with the `_meta` and the headers that the revision needs.
    pub fn request(&self, method: &str, mut params: Value) -> TestRequest {
        let mut request =
            TestRequest::from_mcp_client(self.client.clone(), &self.path, self.caller.clone())
                .header("accept", "application/json, text/event-stream")
                .header("mcp-protocol-version", self.revision.as_str());
        if self.revision.is_modern() {
            params["_meta"]["io.modelcontextprotocol/protocolVersion"] =
                self.revision.as_str().into();
            params["_meta"]["io.modelcontextprotocol/clientCapabilities"] =
                self.capabilities.clone();
            request = self.with_call_headers(request.header("mcp-method", method), &params);
        }
        let request = self.headers.iter().fold(request, |request, (name, value)| {
            request.header(name, value)
        });
        request.json(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }))
    }

    fn with_call_headers(&self, request: TestRequest, params: &Value) -> TestRequest {
        let Some(name) = params["name"].as_str() else {
            return request;
        };
        let server = self
            .client
            .app
            .servers()
            .iter()
            .find(|server| server.settings.path == self.path);
        let marked = server
            .and_then(|server| server.catalog.get(name))
            .into_iter()
            .flat_map(|tool| &tool.header_arguments);
        let arguments = marked
            .map(|marked| marked.find(&params["arguments"]))
            .map(|(header, value)| (header.as_str(), value));
        let values = arguments
            .chain([("mcp-name", &params["name"])])
            .filter(|(_, value)| !value.is_null());
        values.fold(request, |request, (header, value)| {
            request.header(header, &header_text(value))
        })
    }
}

fn header_text(value: &Value) -> String {
    let text = value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned);
    if text.bytes().all(|byte| byte.is_ascii_graphic()) && !text.starts_with("=?") {
        return text;
    }
    format!("=?base64?{}?=", STANDARD.encode(text))
}
