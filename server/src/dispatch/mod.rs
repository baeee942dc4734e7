//! A tool call as a request to its route, through the app's own layers.

mod answer;
mod bridge;
mod page_call;
mod request;

pub(crate) use answer::{RouteAnswer, receive, route};
pub(crate) use bridge::{BridgeLayer, refuse_unbridged_calls};
#[cfg(feature = "testing")]
pub(crate) use request::target;
pub(crate) use request::{Forwarding, Origin, build_request, mcp_target};
