//! The layer around consent routes. It turns tools away, and protects every answer.

use std::mem::replace;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::body::Body;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use futures_util::TryFutureExt;
use futures_util::future::{BoxFuture, Either, MapOk};
use suprnova_webmcp_schema::wire::FORM_TOOL_FIELD;
use tower::layer::layer_fn;
use tower::{Layer, Service};

use super::headers::protect;
use super::person::{only_a_person, refuse_tools};
use crate::mounts::Mounts;
use crate::oauth::read_body;
use crate::refusal::Refusal;
use crate::site::Site;

const MAX_BODY_BYTES: usize = 64 * 1024;

/// A layer for every consent route of the app's own.
///
/// Each answer, errors included, gets `frame-ancestors 'none'`, `X-Frame-Options: DENY`,
/// `Cache-Control: no-store` and `Referrer-Policy: no-referrer`. The rest of the app's content
/// security policy stays. A tool call or a form tool's submission is refused with 403, and a body
/// over 64 KiB with 413.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConsentPageHeaders;

/// The service that [`ConsentPageHeaders`] makes.
#[derive(Clone, Debug)]
pub struct ConsentGuard<S> {
    inner: S,
    /// `None` guards every request. A path that ends in `/{id}` stands for all below it.
    paths: Option<Arc<[String]>>,
}

/// On a request, its body holds no form tool's mark. On a response, it is a consent route's.
#[derive(Clone, Copy)]
pub(super) struct Guarded;

impl<S> Layer<S> for ConsentPageHeaders {
    type Service = ConsentGuard<S>;

    fn layer(&self, inner: S) -> Self::Service {
        ConsentGuard { inner, paths: None }
    }
}

/// Guards these routes from outside the app's own layers, so that the headers also hold on what
/// those answer or overwrite: a CSRF refusal, an error page, a panic's answer.
pub(crate) fn guard_routes(routes: &[String], site: &Site, mounts: &mut Mounts) {
    let served = routes.iter().flat_map(|route| site.url.served_paths(route));
    let paths: Option<Arc<[String]>> = Some(served.collect());
    let layer = layer_fn(move |inner| ConsentGuard {
        inner,
        paths: paths.clone(),
    });
    mounts
        .outermost
        .push(Box::new(move |app| app.layer(layer.clone())));
}

impl<S> ConsentGuard<S> {
    fn covers(&self, request: &Request) -> bool {
        let path = request.uri().path();
        let names_it = |route: &String| match route.strip_suffix("{id}") {
            Some(parent) => path.starts_with(parent),
            None => route == path,
        };
        self.paths
            .as_ref()
            .is_none_or(|paths| paths.iter().any(names_it))
    }
}

type Passed<F> = MapOk<F, fn(Response) -> Response>;

impl<S> Service<Request> for ConsentGuard<S>
where
    S: Service<Request, Response = Response, Future: Send> + Clone + Send + 'static,
{
    type Response = Response;
    type Error = S::Error;
    type Future = Either<Passed<S::Future>, BoxFuture<'static, Result<Response, S::Error>>>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(cx)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        // Only the outermost guard writes a policy, or the app's layers might leave theirs out.
        if !self.covers(&request) || request.extensions().get::<Guarded>().is_some() {
            return Either::Left(self.inner.call(request).map_ok(protect_if_guarded as _));
        }
        let spare = self.inner.clone();
        let mut ready = replace(&mut self.inner, spare);
        Either::Right(Box::pin(async move {
            let mut response = match screen(request).await {
                Ok(request) => ready.call(request).await?,
                Err(refusal) => refusal.into_response(),
            };
            response.extensions_mut().insert(Guarded);
            Ok(protect_if_guarded(response))
        }))
    }
}

fn protect_if_guarded(mut response: Response) -> Response {
    if response.extensions().get::<Guarded>().is_some() {
        protect(response.headers_mut());
    }
    response
}

async fn screen(request: Request) -> Result<Request, Refusal> {
    let (mut parts, body) = request.into_parts();
    refuse_tools(&parts)?;
    let body = read_body(body, MAX_BODY_BYTES).await?;
    // No encoding of a form changes this name's characters.
    if memchr::memmem::find(&body, FORM_TOOL_FIELD.as_bytes()).is_some() {
        return Err(only_a_person());
    }
    parts.extensions.insert(Guarded);
    Ok(Request::from_parts(parts, Body::from(body)))
}
