//! What an optional part, such as the OAuth server, adds to the app at boot.

use std::sync::Arc;

use axum::http::Extensions;
use axum::routing::MethodRouter;
use futures_util::future::BoxFuture;
use tower_http::cors::{AllowHeaders, Any, CorsLayer};

use crate::resolvers::CallerResolver;

/// Puts a layer on a router.
pub(crate) type RouterLayer = Box<dyn Fn(axum::Router) -> axum::Router + Send + Sync>;

/// Takes the id of an agent's registration.
pub(crate) type AgentHook = Box<dyn Fn(String) -> BoxFuture<'static, ()> + Send + Sync>;

/// Paths are relative to the app's public root. Each is also served under `APP_URL`'s prefix, so
/// a proxy may strip that or not.
#[derive(Default)]
pub(crate) struct Mounts {
    /// Routes that programs call, outside all of the app's layers. Their paths have no parameters.
    pub(crate) machine: Vec<(String, MethodRouter)>,
    /// Machine routes at the root of the host, whatever the prefix.
    pub(crate) host_root: Vec<(String, MethodRouter)>,
    /// Routes that a browser calls: inside the app's cookie layer and outside its login wall.
    pub(crate) browser: Vec<(String, MethodRouter)>,
    /// Layers around all of the app's own, for what must hold on their answers too.
    pub(crate) outermost: Vec<RouterLayer>,
    /// Asked on every endpoint, before the app's own.
    pub(crate) resolvers: Vec<Arc<dyn CallerResolver>>,
    /// Runs once an unclaimed agent's call has ended, if its tool may have written.
    pub(crate) after_unclaimed_call: Option<AgentHook>,
    /// Values that extractors and commands find by type.
    pub(crate) services: Extensions,
    /// Work that runs for as long as the app lives.
    pub(crate) tasks: Vec<BoxFuture<'static, ()>>,
}

/// CORS for a route that any site may call, because it reads no cookie.
pub(crate) fn open_cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(Any)
        .allow_methods(Any)
        // A wildcard would leave out `Authorization`.
        .allow_headers(AllowHeaders::mirror_request())
}
