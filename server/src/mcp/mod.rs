//! The Model Context Protocol, for a server of tools, over HTTP and stdio.

mod batch;
mod call;
mod catalog;
mod challenge;
mod endpoint;
mod exchange;
mod http;
mod message;
mod metadata;
mod methods;
mod series;
mod server;
#[cfg(feature = "stdio")]
mod stdio;

pub use endpoint::Endpoint;
pub(crate) use endpoint::endpoint_builders;
pub(crate) use http::{Origins, serve_http};
#[cfg(feature = "testing")]
pub(crate) use message::Revision;
pub(crate) use metadata::mount_resource_metadata;
pub(crate) use server::{Limits, Server, Shared};
#[cfg(feature = "stdio")]
pub(crate) use stdio::{serve_lines, take_stdout};
