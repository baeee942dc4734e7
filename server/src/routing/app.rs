//! The finished app: machine routes first, and everything else through the app's own layers.

use std::any::Any;
use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::BoxError;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{ConnectInfo, Request};
use axum::http::Uri;
use axum::response::Response;
use axum::routing::future::RouteFuture;
use axum::serve::{IncomingStream, Listener};
use futures_util::future::{BoxFuture, Either, Ready, ready};
use tokio::task::JoinSet;
use tower::Service;

use crate::config::Booted;
use crate::mcp::{Server, serve_http};
use crate::proxies::peer;
use crate::tool::Runtime;

/// What [`Router::finish`](crate::Router::finish) returns. Pass it to `axum::serve`, or call it as a
/// tower service.
#[derive(Clone)]
#[must_use]
pub struct App {
    inner: Arc<Inner>,
    peer: Option<SocketAddr>,
}

struct Inner {
    routes: axum::Router,
    /// Few enough that comparing them beats hashing every request's path.
    machine: Vec<(String, Machine)>,
    servers: Vec<Arc<Server>>,
    /// Whether `APP_URL` has a prefix that the app's own routes do not.
    strips_prefix: bool,
    /// Aborted when the last clone of the app is dropped.
    _tasks: JoinSet<()>,
}

#[derive(Clone)]
enum Machine {
    /// Spares an MCP call a second router.
    Endpoint(Arc<Server>),
    Routed(axum::Router),
}

impl App {
    pub(super) fn new(routes: axum::Router, booted: Booted, paths: &[String]) -> Self {
        let Booted {
            runtime,
            servers,
            mounts,
            layers,
            ..
        } = booted;
        let url = &runtime.site.url;
        let attach = |mut server: Server| {
            server.app = routes.clone();
            Arc::new(server)
        };
        let servers: Vec<_> = servers.into_iter().map(attach).collect();
        let layered = |route| {
            Machine::Routed(
                layers
                    .iter()
                    .fold(axum::Router::new().fallback_service(route), |r, layer| {
                        layer(r)
                    }),
            )
        };

        let endpoints = servers.iter().cloned().map(|server| {
            let path = server.settings.path.clone();
            if layers.is_empty() {
                return (path, Machine::Endpoint(server));
            }
            let serve = move |request: Request| {
                let peer = peer(request.extensions());
                serve_http(Arc::clone(&server), request, peer)
            };
            (path, layered(axum::routing::any(serve)))
        });
        let relative = endpoints.chain(
            mounts
                .machine
                .into_iter()
                .map(|(path, route)| (path, layered(route))),
        );
        let machine = relative
            .flat_map(|(path, route)| {
                url.served_paths(&path)
                    .into_iter()
                    .map(move |path| (path, route.clone()))
            })
            .chain(
                mounts
                    .host_root
                    .into_iter()
                    .map(|(path, route)| (path, layered(route))),
            )
            .collect();

        let mut tasks = JoinSet::new();
        for task in mounts.tasks {
            tasks.spawn(task);
        }
        let strips_prefix = !url.prefix().is_empty()
            && paths
                .iter()
                .all(|path| url.public_path(path) != path.as_str());
        Self {
            inner: Arc::new(Inner {
                routes,
                machine,
                servers,
                strips_prefix,
                _tasks: tasks,
            }),
            peer: None,
        }
    }

    pub(crate) fn runtime(&self) -> &Arc<Runtime> {
        &self.inner.servers[0].shared.runtime
    }

    /// The MCP endpoints, the main one first.
    #[cfg(any(feature = "stdio", feature = "testing"))]
    pub(crate) fn servers(&self) -> &[Arc<Server>] {
        &self.inner.servers
    }

    pub(super) fn has_machine_route(&self, path: &str) -> bool {
        self.machine_route(path).is_some()
    }

    fn machine_route(&self, path: &str) -> Option<&Machine> {
        let path = path.strip_suffix('/').unwrap_or(path);
        self.inner
            .machine
            .iter()
            .find(|(own, _)| own == path)
            .map(|(_, route)| route)
    }

    /// So that one app works behind a proxy that strips the prefix, and one that does not.
    fn without_prefix(&self, uri: &Uri) -> Option<Uri> {
        let rest = uri
            .path_and_query()?
            .as_str()
            .strip_prefix(self.runtime().site.url.prefix())?;
        let target = match rest.bytes().next() {
            Some(b'/') => rest.parse(),
            None | Some(b'?') => format!("/{rest}").parse(),
            Some(_) => return None,
        };
        let mut parts = uri.clone().into_parts();
        parts.path_and_query = Some(target.ok()?);
        Uri::from_parts(parts).ok()
    }
}

impl<B> Service<Request<B>> for App
where
    B: HttpBody<Data = Bytes, Error: Into<BoxError>> + Send + 'static,
{
    type Response = Response;
    type Error = Infallible;
    type Future = Either<RouteFuture<Infallible>, BoxFuture<'static, Result<Response, Infallible>>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request<B>) -> Self::Future {
        let mut routes = match self.machine_route(request.uri().path()) {
            Some(Machine::Endpoint(server)) => {
                let peer = self.peer.or_else(|| peer(request.extensions()));
                let response = serve_http(Arc::clone(server), request.map(Body::new), peer);
                return Either::Right(response);
            }
            Some(Machine::Routed(route)) => route.clone(),
            None => {
                if let Some(uri) = self
                    .inner
                    .strips_prefix
                    .then(|| self.without_prefix(request.uri()))
                    .flatten()
                {
                    *request.uri_mut() = uri;
                }
                self.inner.routes.clone()
            }
        };
        if let Some(peer) = self.peer {
            request.extensions_mut().insert(ConnectInfo(peer));
        }
        Either::Left(routes.call(request))
    }
}

/// Lets `axum::serve` take the app as it is, and notes each connection's address.
impl<L: Listener<Addr: Any>> Service<IncomingStream<'_, L>> for App {
    type Response = Self;
    type Error = Infallible;
    type Future = Ready<Result<Self, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, stream: IncomingStream<'_, L>) -> Self::Future {
        let peer = (stream.remote_addr() as &dyn Any).downcast_ref().copied();
        ready(Ok(Self {
            inner: Arc::clone(&self.inner),
            peer,
        }))
    }
}

#[cfg(feature = "stdio")]
impl App {
    /// Serves the main endpoint's tools on stdin and stdout, as `caller`, until stdin closes.
    ///
    /// On Unix, whatever else the process prints goes to stderr from here on.
    pub async fn serve_stdio(&self, caller: crate::ToolCaller) -> std::io::Result<()> {
        let server = Arc::clone(&self.servers()[0]);
        crate::mcp::serve_lines(
            server,
            caller,
            tokio::io::stdin(),
            crate::mcp::take_stdout()?,
        )
        .await
    }
}
