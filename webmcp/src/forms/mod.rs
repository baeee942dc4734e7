//! HTML forms as tools. A call fills the form that the user sees, and submits it.

mod dom;
mod field;
mod fill;
mod schema;
mod submission;
mod submit;
mod watch;

#[cfg(feature = "bindings-inertia")]
pub(crate) use submission::{BUSY, marker, outcome};
#[cfg(feature = "bindings-html")]
pub(crate) use watch::DocumentWatch;
pub use watch::FormTools;
