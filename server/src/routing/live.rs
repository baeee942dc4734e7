//! The routes of a Live component.

use std::any::TypeId;

use axum::extract::{Request, State};
use axum::http::Method;

use super::{MethodRouter, Router};
use crate::live::{Runs, act, refresh};

impl<S: Clone + Send + Sync + 'static> Router<S> {
    /// Routes a Live component: `POST /_live/{component}/{action}` for each action, and
    /// `POST /_live/{component}` to render it again. The layers added later guard them all.
    #[track_caller]
    pub fn live<C: Runs<S>>(self) -> Self {
        let path = format!("/_live/{}", C::NAME);
        let handler = |State(state), request: Request| refresh::<C, S>(state, request);
        let mut router = self.route(
            &path,
            bound(axum::routing::post(handler), Some(TypeId::of::<C>())),
        );
        for action in C::ACTIONS {
            let handler = move |State(state), request: Request| act::<C, S>(action, state, request);
            let route = bound(
                axum::routing::post(handler),
                action.tool.map(|tool| (tool.handler)()),
            );
            router = router.route(&format!("{path}/{}", action.name), route);
        }
        router
    }
}

/// A closure has no identity of its own, so the boot finds the route by `id`.
fn bound<S>(route: axum::routing::MethodRouter<S>, id: Option<TypeId>) -> MethodRouter<S> {
    let mut route = MethodRouter::from(route);
    route.notes.handlers.extend(id.map(|id| (Method::POST, id)));
    route
}
