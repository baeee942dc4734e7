use std::any::Any;
use std::convert::Infallible;

use axum::extract::Request;
use axum::handler::Handler;
use axum::http::Method;
use axum::response::IntoResponse;
use axum::routing::Route;
use tower::{Layer, Service};

use super::MethodRouter;
use super::method_router::Notes;
use super::table::Table;
use crate::tool::Registry;

/// [`axum::Router`] under the same method names, with a table of its routes' handlers.
///
/// Add the routes and the login wall, call [`agents`](Self::agents), add the cookie layer, and
/// end with [`finish`](Self::finish). A subtree with no tools may stay a plain axum router.
#[must_use]
pub struct Router<S = ()> {
    pub(super) inner: axum::Router<S>,
    pub(super) table: Table,
}

impl<S> From<axum::Router<S>> for Router<S> {
    fn from(inner: axum::Router<S>) -> Self {
        Self {
            inner,
            table: Table::of_unlisted_routes(),
        }
    }
}

impl<S: Clone + Send + Sync + 'static> Default for Router<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone + Send + Sync + 'static> Router<S> {
    /// A router with no routes.
    pub fn new() -> Self {
        Self {
            inner: axum::Router::new(),
            table: Table::default(),
        }
    }

    /// Adds a route. See [`axum::Router::route`].
    #[track_caller]
    pub fn route(mut self, path: &str, route: impl Into<MethodRouter<S>>) -> Self {
        let MethodRouter { inner, notes } = route.into();
        self.inner = self.inner.route(path, inner);
        self.noting(Table::of_route(path, notes))
    }

    /// Adds another router's routes under a prefix. See [`axum::Router::nest`].
    #[track_caller]
    pub fn nest(mut self, prefix: &str, router: impl Into<Self>) -> Self {
        let Self { inner, table } = router.into();
        self.inner = self.inner.nest(prefix, inner);
        self.noting(table.nested(prefix))
    }

    /// Adds another router's routes. See [`axum::Router::merge`].
    #[track_caller]
    pub fn merge(mut self, router: impl Into<Self>) -> Self {
        let Self { inner, table } = router.into();
        self.inner = self.inner.merge(inner);
        self.noting(table)
    }

    /// Offers these tools on every page of the app.
    #[track_caller]
    pub fn share_tools(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut table = Table::default();
        table
            .routes
            .shared_tools
            .extend(names.into_iter().map(Into::into));
        self.noting(table)
    }

    /// Offers these tools on the pages that this router has so far, as a layer would.
    #[track_caller]
    pub fn with_tools(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let mut table = Table::default();
        for name in names.into_iter().map(Into::<String>::into) {
            assert!(
                !self.table.paths.is_empty(),
                "`with_tools` covers the routes before it, and there is none. Call it after them."
            );
            table.routes.page_tools.extend(
                self.table
                    .paths
                    .iter()
                    .map(|path| (path.clone(), name.clone())),
            );
        }
        self.noting(table)
    }

    /// Says where a tool is served, when another crate built the route or a wrapper hides the handler.
    #[track_caller]
    pub fn tool_at(self, handler: impl Any, method: Method, path: &str) -> Self {
        assert!(
            Registry::marked().any(|tool| (tool.handler)() == handler.type_id()),
            "`tool_at` was given {}, which is not a tool. Pass the function that #[tool] marks.",
            std::any::type_name_of_val(&handler),
        );
        let is_below =
            |prefix: &String| path.starts_with(&format!("{}/", prefix.trim_end_matches('/')));
        assert!(
            !self.table.service_prefixes.iter().any(is_below),
            "{path} is inside `nest_service`, where a call's route cannot be checked. Write `nest` there."
        );
        let notes = Notes {
            handlers: vec![(method, handler.type_id())],
            ..Notes::default()
        };
        self.noting(Table::of_route(path, notes))
    }

    /// Routes a path to a service. See [`axum::Router::route_service`].
    #[track_caller]
    pub fn route_service<T>(mut self, path: &str, service: T) -> Self
    where
        T: Service<Request, Error = Infallible, Response: IntoResponse, Future: Send + 'static>
            + Clone
            + Send
            + Sync
            + 'static,
    {
        self.inner = self.inner.route_service(path, service);
        self.noting(Table::of_route(path, Notes::default()))
    }

    /// Routes a prefix to a service, whose handlers are not seen. See [`axum::Router::nest_service`].
    #[track_caller]
    pub fn nest_service<T>(mut self, prefix: &str, service: T) -> Self
    where
        T: Service<Request, Error = Infallible, Response: IntoResponse, Future: Send + 'static>
            + Clone
            + Send
            + Sync
            + 'static,
    {
        self.inner = self.inner.nest_service(prefix, service);
        self.table.service_prefixes.push(prefix.to_owned());
        self.noting(Table::of_route(prefix, Notes::default()))
    }

    /// Answers the requests that match no route. See [`axum::Router::fallback`].
    #[track_caller]
    pub fn fallback<H: Handler<T, S>, T: 'static>(mut self, handler: H) -> Self {
        self.inner = self.inner.fallback(handler);
        self.noting(Table::of_unlisted_routes())
    }

    /// See [`axum::Router::fallback_service`].
    #[track_caller]
    pub fn fallback_service<T>(mut self, service: T) -> Self
    where
        T: Service<Request, Error = Infallible, Response: IntoResponse, Future: Send + 'static>
            + Clone
            + Send
            + Sync
            + 'static,
    {
        self.inner = self.inner.fallback_service(service);
        self.noting(Table::of_unlisted_routes())
    }

    /// See [`axum::Router::method_not_allowed_fallback`].
    pub fn method_not_allowed_fallback<H: Handler<T, S>, T: 'static>(mut self, handler: H) -> Self {
        self.inner = self.inner.method_not_allowed_fallback(handler);
        self
    }

    /// Wraps the routes so far in a layer, which tool calls pass through too. See [`axum::Router::layer`].
    pub fn layer<L>(mut self, layer: L) -> Self
    where
        L: Layer<Route> + Clone + Send + Sync + 'static,
        L::Service: Service<
                Request,
                Response: IntoResponse + 'static,
                Error: Into<Infallible> + 'static,
                Future: Send + 'static,
            > + Clone
            + Send
            + Sync
            + 'static,
    {
        self.inner = self.inner.layer(layer);
        self
    }

    /// The same, for requests that match a route only. See [`axum::Router::route_layer`].
    #[track_caller]
    pub fn route_layer<L>(mut self, layer: L) -> Self
    where
        L: Layer<Route> + Clone + Send + Sync + 'static,
        L::Service: Service<
                Request,
                Response: IntoResponse + 'static,
                Error: Into<Infallible> + 'static,
                Future: Send + 'static,
            > + Clone
            + Send
            + Sync
            + 'static,
    {
        self.inner = self.inner.route_layer(layer);
        self
    }

    /// Gives the routes their state. See [`axum::Router::with_state`].
    pub fn with_state<S2>(self, state: S) -> Router<S2> {
        Router {
            inner: self.inner.with_state(state),
            table: self.table,
        }
    }

    #[track_caller]
    fn noting(mut self, table: Table) -> Self {
        self.table.add(table);
        self
    }
}
