//! The JSON-RPC requests that the doctor sends. None of them runs a tool.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use url::Url;

use super::Http;

pub(super) const LEGACY: &str = "2025-11-25";
pub(super) const MODERN: &str = "2026-07-28";

pub(super) struct Endpoint {
    pub(super) http: Http,
    pub(super) url: Url,
}

impl Endpoint {
    pub(super) fn initialize(&self, token: Option<&str>) -> RequestBuilder {
        let client = json!({ "name": "suprnova doctor", "version": env!("CARGO_PKG_VERSION") });
        let params = json!({ "protocolVersion": LEGACY, "capabilities": {}, "clientInfo": client });
        self.post("initialize", params, token)
    }

    pub(super) fn discover(&self, token: Option<&str>) -> RequestBuilder {
        let meta = json!({
            "io.modelcontextprotocol/protocolVersion": MODERN,
            "io.modelcontextprotocol/clientCapabilities": {},
        });
        self.post("server/discover", json!({ "_meta": meta }), token)
            .header("mcp-protocol-version", MODERN)
            .header("mcp-method", "server/discover")
    }

    pub(super) fn list_tools(&self, cursor: Option<&str>, token: Option<&str>) -> RequestBuilder {
        let params = cursor.map_or(json!({}), |cursor| json!({ "cursor": cursor }));
        self.post("tools/list", params, token)
            .header("mcp-protocol-version", LEGACY)
    }

    fn post(&self, method: &str, params: Value, token: Option<&str>) -> RequestBuilder {
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let request = self
            .http
            .request(Method::POST, &self.url)
            .header("content-type", "application/json")
            .header("accept", "application/json, text/event-stream")
            .body(message.to_string());
        match token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }
}
