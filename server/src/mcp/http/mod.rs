//! The Streamable HTTP transport, with no sessions.

mod accept;
mod authenticate;
mod origins;
mod respond;
mod serve;

pub(crate) use origins::Origins;
pub(crate) use serve::serve_http;
