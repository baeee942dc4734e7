//! Why a tool could not be registered or called.

use std::fmt;

/// Why a tool could not be registered or called.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WebMcpError {
    /// This is no place where tools work.
    Unsupported(Unsupported),
    /// Another tool on the page has this name.
    NameTaken(String),
    /// The page's permissions policy forbids tools.
    NotAllowed,
    /// The tool's definition is not one that a browser takes.
    InvalidTool {
        /// The tool's name.
        name: String,
        /// What is wrong.
        reason: String,
    },
    /// The page has no list of server tools, or it is not a JSON array.
    NoToolList,
    /// The page's list has no server tool of this name.
    UnknownTool(String),
    /// A value could not be written or read as JSON.
    Json(String),
    /// A server call got no answer.
    Network(String),
}

/// The two places where tools do not work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsupported {
    /// The code is not running as WebAssembly in a browser.
    Target,
    /// The browser has no WebMCP. Reading and calling server tools still work.
    NoModelContext,
}

// The runtime says the same without this type, whose formatting it has no bytes for.
pub(crate) const NAME_TAKEN: &str = "Another tool on this page has the name ";
pub(crate) const NOT_ALLOWED: &str = "The Permissions-Policy of this page does not allow tools.";
pub(crate) const INVALID_TOOL: &str = "Cannot register the tool ";
pub(crate) const NO_TOOL_LIST: &str =
    "The page has no list of tools. Put PageTools::element in its head.";
pub(crate) const UNKNOWN_TOOL: &str = "This page has no tool named ";

impl fmt::Display for WebMcpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces: &[&str] = match self {
            Self::Unsupported(Unsupported::Target) => &["Tools work only in a browser."],
            Self::Unsupported(Unsupported::NoModelContext) => &["This browser has no WebMCP."],
            Self::NameTaken(name) => &[NAME_TAKEN, name],
            Self::NotAllowed => &[NOT_ALLOWED],
            Self::InvalidTool { name, reason } => &[INVALID_TOOL, name, ": ", reason],
            Self::NoToolList => &[NO_TOOL_LIST],
            Self::UnknownTool(name) => &[UNKNOWN_TOOL, name],
            Self::Json(message) | Self::Network(message) => &[message],
        };
        pieces.iter().try_for_each(|piece| f.write_str(piece))
    }
}

impl std::error::Error for WebMcpError {}

/// Why a tool's callback failed. The agent reads the message, and `?` makes one from any error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolError(pub(crate) String);

impl ToolError {
    /// A failure that the agent reads as `message`.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl<E: std::error::Error> From<E> for ToolError {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
