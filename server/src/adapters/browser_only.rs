use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use axum::routing::Route;
use futures_util::future::BoxFuture;
use tower::{Layer, Service, ServiceExt};

use crate::tool::Visit;

/// Skips a layer for MCP calls. Use it on a CSRF-token layer, since a call with a bearer token
/// has no cookie to protect and no token to show.
#[derive(Clone, Debug)]
pub struct BrowserOnly<L>(pub L);

impl<L: Layer<Route>> Layer<Route> for BrowserOnly<L> {
    type Service = BrowserOnlyService<L::Service>;

    fn layer(&self, route: Route) -> Self::Service {
        BrowserOnlyService {
            browser: self.0.layer(route.clone()),
            mcp: route,
        }
    }
}

/// A route with and without the layer.
#[derive(Clone, Debug)]
pub struct BrowserOnlyService<S> {
    browser: S,
    mcp: Route,
}

impl<S> Service<Request> for BrowserOnlyService<S>
where
    S: Service<Request, Response: IntoResponse, Error: Into<Infallible>, Future: Send>
        + Clone
        + Send
        + 'static,
{
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request) -> Self::Future {
        if request
            .extensions()
            .get::<Arc<Visit>>()
            .is_some_and(|visit| visit.is_mcp())
        {
            return Box::pin(self.mcp.call(request));
        }
        let response = self.browser.clone().oneshot(request);
        Box::pin(async {
            response
                .await
                .map(IntoResponse::into_response)
                .map_err(Into::into)
        })
    }
}
