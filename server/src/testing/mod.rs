//! Calls an app's tools in-process, from a page or over MCP, as any caller.
//!
//! Only the cookie's or the token's verification is stood in for. Layers, validation, scopes,
//! budgets and the origin checks all run.

mod browser;
mod client;
#[cfg(feature = "live")]
mod island;
mod mcp;
mod request;
mod response;

pub use client::TestClient;
#[cfg(feature = "live")]
pub use island::TestIsland;
pub use mcp::TestMcp;
pub use request::TestRequest;
pub use response::TestResponse;
