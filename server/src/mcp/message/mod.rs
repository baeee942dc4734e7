//! JSON-RPC messages: reading a request without copying it, and writing a reply.

mod fault;
mod line;
mod reader;
mod reply;
mod request;
mod revision;
mod routing_headers;

pub(super) use fault::Fault;
pub(super) use line::Line;
pub(super) use reader::{Raw, text_of};
pub(super) use reply::Reply;
pub(super) use request::{Message, Params, body_text};
pub(crate) use revision::Revision;
pub(crate) use routing_headers::HeaderArgument;
pub(super) use routing_headers::{RoutingHeaders, check_routing_headers, negotiate};
