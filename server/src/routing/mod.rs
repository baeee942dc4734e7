//! axum's routing functions, under the same names, remembering which handler each route has.

mod app;
mod finish;
#[cfg(feature = "live")]
mod live;
mod method_router;
mod router;
mod table;

pub use app::App;
pub use method_router::{MethodRouter, any, delete, get, head, on, options, patch, post, put};
pub use router::Router;
