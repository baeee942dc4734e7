//! An answer of several content blocks.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use suprnova_webmcp_schema::wire::TOOL_RESULT_TYPE;

/// A response for a tool that answers with more than one piece of JSON, text, image or audio.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[must_use]
pub struct ToolResult {
    pub(crate) content: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) structured_content: Option<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_error: bool,
    #[serde(rename = "_meta", skip_serializing_if = "Map::is_empty")]
    pub(crate) meta: Map<String, Value>,
}

impl ToolResult {
    /// A success with no content yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A failure that the agent should read and act on.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            is_error: true,
            ..Self::new().text(message)
        }
    }

    /// Adds text.
    pub fn text(self, text: impl Into<String>) -> Self {
        self.block(json!({ "type": "text", "text": text.into() }))
    }

    /// Adds an image, such as `image/png`.
    pub fn image(self, mime_type: &str, data: impl AsRef<[u8]>) -> Self {
        self.block(json!({ "type": "image", "mimeType": mime_type, "data": STANDARD.encode(data) }))
    }

    /// Adds a sound, such as `audio/wav`.
    pub fn audio(self, mime_type: &str, data: impl AsRef<[u8]>) -> Self {
        self.block(json!({ "type": "audio", "mimeType": mime_type, "data": STANDARD.encode(data) }))
    }

    /// Adds a link to something that the client can fetch.
    pub fn resource_link(self, uri: &str, name: &str) -> Self {
        self.block(json!({ "type": "resource_link", "uri": uri, "name": name }))
    }

    /// Embeds a text document.
    pub fn text_resource(self, uri: &str, mime_type: &str, text: impl Into<String>) -> Self {
        self.resource(json!({ "uri": uri, "mimeType": mime_type, "text": text.into() }))
    }

    /// Embeds a binary document.
    pub fn blob_resource(self, uri: &str, mime_type: &str, data: impl AsRef<[u8]>) -> Self {
        self.resource(json!({ "uri": uri, "mimeType": mime_type, "blob": STANDARD.encode(data) }))
    }

    /// Sets the structured data, which must fit the tool's `output`.
    pub fn structured(mut self, data: impl Into<Value>) -> Self {
        self.structured_content = Some(data.into());
        self
    }

    /// Sets one member of `_meta`.
    pub fn meta(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.meta.insert(key.into(), value.into());
        self
    }

    fn resource(self, resource: Value) -> Self {
        self.block(json!({ "type": "resource", "resource": resource }))
    }

    fn block(mut self, block: Value) -> Self {
        self.content.push(block);
        self
    }
}

impl IntoResponse for ToolResult {
    fn into_response(self) -> Response {
        match serde_json::to_vec(&self) {
            Ok(body) => ([(header::CONTENT_TYPE, TOOL_RESULT_TYPE)], body).into_response(),
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    }
}
