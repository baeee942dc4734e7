//! The result of a call, for Rust code.

use serde::Serialize;
use serde::de::DeserializeOwned;
use suprnova_webmcp_schema::Json;

use crate::js::Js;
use crate::{WebMcpError, reply};

/// What an agent gets from a call: JSON, text or an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToolResult {
    text: Option<String>,
    json: Option<String>,
    is_error: bool,
    /// A server's whole result as JSON, which may hold an image or a sound.
    whole: Option<String>,
}

impl ToolResult {
    /// `value` as the result's structured content.
    pub fn json(value: &(impl Serialize + ?Sized)) -> Result<Self, WebMcpError> {
        let json =
            serde_json::to_string(value).map_err(|error| WebMcpError::Json(error.to_string()))?;
        Ok(Self::from_json_text(json))
    }

    /// A success in words.
    pub fn text(text: impl Into<String>) -> Self {
        Self {
            text: Some(text.into()),
            ..Self::default()
        }
    }

    /// A failure that the agent reads as `message`.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            is_error: true,
            ..Self::text(message)
        }
    }

    /// Whether the call failed.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The text of a success in words, or the message of a failure.
    pub fn as_text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Reads the structured content as a `T`.
    pub fn structured<T: DeserializeOwned>(&self) -> Result<T, WebMcpError> {
        let Some(json) = &self.json else {
            return Err(WebMcpError::Json(format!(
                "The result holds no JSON. {}",
                self.as_text().unwrap_or("")
            )));
        };
        serde_json::from_str(json).map_err(|error| WebMcpError::Json(error.to_string()))
    }

    pub(crate) fn from_json_text(json: String) -> Self {
        Self {
            json: Some(json),
            ..Self::default()
        }
    }

    pub(crate) fn from_js(result: &Js) -> Self {
        Self {
            text: result
                .get("content")
                .into_items()
                .find_map(|block| block.get("text").as_string()),
            json: result
                .member("structuredContent")
                .map(|json| json.to_text()),
            is_error: result.is("isError"),
            whole: Some(result.to_text()),
        }
    }

    pub(crate) fn to_js(&self) -> Js {
        let parse = |json: &str| Js::from(json).parsed_exactly();
        let text = Js::from(self.as_text().unwrap_or(""));
        match (&self.whole, &self.json) {
            (Some(whole), _) => parse(whole),
            (_, Some(json)) => reply::json(parse(json)),
            _ if self.is_error => reply::into_result(Err(text)),
            _ => reply::text(text),
        }
    }
}
