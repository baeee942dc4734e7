//! Tools that the benchmark lists and never calls. This crate is built without optimisation.

#[path = "../../server/src/bin/ours/note.rs"]
mod note;

use axum::Json;
use suprnova_agents::routing::{MethodRouter, post};
use suprnova_agents::{Router, tool};

use note::{NewNote, Note};

include!(concat!(env!("OUT_DIR"), "/tools.rs"));

/// The tools `filler_0` and on, each on a route of its own.
pub fn routes(count: usize) -> Router {
    let numbered = ROUTES[..count].iter().enumerate();
    numbered.fold(Router::new(), |routes, (n, route)| {
        routes.route(&format!("/filler/{n}"), route())
    })
}
