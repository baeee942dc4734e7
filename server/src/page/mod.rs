//! The tools that a page offers to the agent in the browser.

mod assets;
mod caching;
mod inertia;
mod list;
mod offers;
mod tools;
mod webmcp;

pub(crate) use assets::Assets;
pub(crate) use caching::keep_private;
pub(crate) use inertia::{add_agent_tools, is_inertia};
#[cfg(feature = "live")]
pub(crate) use list::describe;
pub(crate) use offers::resolve_offers;
pub use tools::PageTools;
pub(crate) use webmcp::PageHeaders;
pub use webmcp::WebMcpConfig;
