use std::any::TypeId;
use std::convert::Infallible;

use axum::extract::Request;
use axum::handler::Handler;
use axum::http::Method;
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, Route};
use tower::{Layer, Service};

/// A tool on several methods is called by the first of them here.
const METHODS: [(MethodFilter, Method); 7] = [
    (MethodFilter::POST, Method::POST),
    (MethodFilter::PUT, Method::PUT),
    (MethodFilter::PATCH, Method::PATCH),
    (MethodFilter::DELETE, Method::DELETE),
    (MethodFilter::GET, Method::GET),
    (MethodFilter::HEAD, Method::HEAD),
    (MethodFilter::OPTIONS, Method::OPTIONS),
];

/// [`axum::routing::MethodRouter`], with a name and page tools.
#[derive(Clone)]
#[must_use]
pub struct MethodRouter<S = ()> {
    pub(super) inner: axum::routing::MethodRouter<S>,
    pub(super) notes: Notes,
}

#[derive(Clone, Default)]
pub(super) struct Notes {
    pub(super) handlers: Vec<(Method, TypeId)>,
    pub(super) name: Option<String>,
    pub(super) page_tools: Vec<String>,
}

impl<S> From<axum::routing::MethodRouter<S>> for MethodRouter<S> {
    fn from(inner: axum::routing::MethodRouter<S>) -> Self {
        Self {
            inner,
            notes: Notes::default(),
        }
    }
}

macro_rules! methods {
    ($($name:ident $filter:ident),*) => {
        $(
            #[doc = concat!("Routes `", stringify!($filter), "` requests to `handler`.")]
            #[track_caller]
            pub fn $name<H: Handler<T, S>, T: 'static, S: Clone + Send + Sync + 'static>(handler: H) -> MethodRouter<S> {
                on(MethodFilter::$filter, handler)
            }
        )*

        impl<S: Clone + Send + Sync + 'static> MethodRouter<S> {
            $(
                #[doc = concat!("Also routes `", stringify!($filter), "` requests to `handler`.")]
                #[track_caller]
                pub fn $name<H: Handler<T, S>, T: 'static>(self, handler: H) -> Self {
                    self.on(MethodFilter::$filter, handler)
                }
            )*
        }
    };
}

methods!(get GET, head HEAD, post POST, put PUT, patch PATCH, delete DELETE, options OPTIONS);

/// Routes the requests that `filter` matches to `handler`.
#[track_caller]
pub fn on<H: Handler<T, S>, T: 'static, S: Clone + Send + Sync + 'static>(
    filter: MethodFilter,
    handler: H,
) -> MethodRouter<S> {
    MethodRouter::from(axum::routing::MethodRouter::new()).on(filter, handler)
}

/// Routes every method to `handler`. As a tool it is called by POST.
pub fn any<H: Handler<T, S>, T: 'static, S: Clone + Send + Sync + 'static>(
    handler: H,
) -> MethodRouter<S> {
    let mut route = MethodRouter::from(axum::routing::any(handler));
    route.notes.handlers.push((Method::POST, TypeId::of::<H>()));
    route
}

impl<S: Clone + Send + Sync + 'static> MethodRouter<S> {
    /// Also routes the requests that `filter` matches to `handler`.
    #[track_caller]
    pub fn on<H: Handler<T, S>, T: 'static>(mut self, filter: MethodFilter, handler: H) -> Self {
        let matched = METHODS
            .into_iter()
            .filter(|(one, _)| filter.or(*one) == filter);
        self.notes
            .handlers
            .extend(matched.map(|(_, method)| (method, TypeId::of::<H>())));
        self.inner = self.inner.on(filter, handler);
        self
    }

    /// Names the route, for `route = ".."` in a `#[tool]` whose handler serves several.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.notes.name = Some(name.into());
        self
    }

    /// Offers these tools on the page at this route's path.
    pub fn with_tools(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.notes
            .page_tools
            .extend(names.into_iter().map(Into::into));
        self
    }

    /// Answers the methods that have no handler.
    pub fn fallback<H: Handler<T, S>, T: 'static>(mut self, handler: H) -> Self {
        self.inner = self.inner.fallback(handler);
        self
    }

    /// Wraps this route in a layer. Unlike `Handler::layer`, this keeps its tools bound.
    pub fn layer<L>(mut self, layer: L) -> Self
    where
        L: Layer<Route> + Clone + Send + Sync + 'static,
        L::Service: Service<
                Request,
                Response: IntoResponse + 'static,
                Error = Infallible,
                Future: Send + 'static,
            > + Clone
            + Send
            + Sync
            + 'static,
    {
        self.inner = self.inner.layer(layer);
        self
    }

    /// Wraps this route in a layer that runs only for the methods it has.
    #[track_caller]
    pub fn route_layer<L>(mut self, layer: L) -> Self
    where
        L: Layer<Route> + Clone + Send + Sync + 'static,
        L::Service: Service<
                Request,
                Response: IntoResponse + 'static,
                Error = Infallible,
                Future: Send + 'static,
            > + Clone
            + Send
            + Sync
            + 'static,
    {
        self.inner = self.inner.route_layer(layer);
        self
    }

    /// Gives the route its state.
    pub fn with_state<S2>(self, state: S) -> MethodRouter<S2> {
        MethodRouter {
            inner: self.inner.with_state(state),
            notes: self.notes,
        }
    }
}
