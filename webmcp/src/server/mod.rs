//! The tools that the server lists for a page. A call is a request to the tool's route.

mod csrf;
mod list;
mod request;
mod tools;

#[cfg(feature = "bindings-html")]
pub(crate) use list::list_text;
#[cfg(feature = "bindings")]
pub(crate) use list::{run, server_tool, server_tools};
pub use tools::ServerTools;
