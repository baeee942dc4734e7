//! `tools/call`: the checks, the request to the route, and its answer as a result.

mod admit;
mod result;
mod rounds;
mod running;
mod sequel;
mod telemetry;

pub(super) use running::{Event, Running};
