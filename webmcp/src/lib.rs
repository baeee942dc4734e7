//! WebMCP tools for Rust front ends, compiled to WebAssembly.
//!
//! [`PageTool`] offers a typed function to the agent in the user's browser, [`ServerTools`] offers
//! and calls the tools that the server lists for the page, and [`FormTools`] offers marked forms.
//! Every function compiles on every target; outside a browser it returns [`Unsupported::Target`].

#[cfg(feature = "bindings")]
pub mod bindings;
mod consent;
mod error;
mod forms;
mod handle;
mod js;
mod model_context;
mod page_tool;
mod registry;
mod reply;
mod result;
mod server;

pub use error::{ToolError, Unsupported, WebMcpError};
pub use forms::FormTools;
pub use handle::ToolHandle;
pub use page_tool::{NoInput, PageTool};
pub use result::ToolResult;
pub use server::ServerTools;
pub use suprnova_webmcp_macros::{tool_input, tool_output, tool_schema};
#[doc(hidden)]
pub use suprnova_webmcp_schema as __schema;
pub use suprnova_webmcp_schema::wire::FORM_TOOL_HEADER;
pub use suprnova_webmcp_schema::{ToolInput, ValidationError};
/// Aborts when the agent cancels a call.
pub use web_sys::AbortSignal;
