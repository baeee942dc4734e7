//! Server-rendered components, whose actions a person clicks and an agent calls.
//!
//! A component's state travels sealed, as a page's snapshot or an MCP client's handle. Each action
//! is a route, so a click, a browser tool and a headless call pass the same layers and checks.

mod component;
mod config;
mod context;
mod envelope;
mod error;
mod gate;
mod headless;
mod in_page;
mod instance;
mod island;
mod key;
mod ledger;
mod outcome;
#[doc(hidden)]
pub mod private;
mod route;
mod service;
mod textual;

pub use component::LiveComponent;
pub(crate) use component::Runs;
pub use config::LiveConfig;
pub use error::LiveError;
pub use gate::{Gate, LiveMountRequest};
pub use island::{Island, Live};
pub use outcome::Outcome;
pub(crate) use route::{act, refresh};
#[cfg(feature = "commands")]
pub(crate) use service::Service;
pub(crate) use service::Setup;
pub use suprnova_agents_macros::{LiveComponent, island, live};
