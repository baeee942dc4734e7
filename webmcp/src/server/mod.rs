//! The tools that the server lists for a page. A call is a request to the tool's route.

mod csrf;
mod list;
mod request;
mod tools;

pub(crate) use list::{list_text, server_tool, server_tools};
#[cfg(feature = "bindings")]
pub(crate) use request::call_directly;
pub use tools::ServerTools;
