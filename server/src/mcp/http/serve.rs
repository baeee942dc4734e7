//! One POST: origin, body, caller, message, response.

use std::convert::Infallible;
use std::future::ready;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::future::BoxFuture;
use tower::{Layer, ServiceExt, service_fn};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::accept::Streams;
use super::respond::{respond, respond_when_ready};
use crate::body::read_body_within;
use crate::dispatch::Origin;
use crate::mcp::Server;
use crate::mcp::batch::is_batch;
use crate::mcp::exchange::{Exchange, Handled, Transport};
use crate::mcp::message::{Fault, Message, Reply, Revision, body_text};
use crate::refusal::Refusal;
use crate::tool::StandIn;

/// Boxed by each branch, so that a future holds only what its own branch needs.
type Serving = BoxFuture<'static, Result<Response, Infallible>>;

pub(crate) fn serve_http(
    server: Arc<Server>,
    request: Request,
    peer: Option<SocketAddr>,
) -> Serving {
    let origins = &server.shared.origins;
    if let Err(refusal) = origins.check(&request, &server.runtime().site.url) {
        return Box::pin(ready(Ok(refuse(refusal))));
    }
    if !request.headers().contains_key(header::ORIGIN) {
        return serve(server, request, peer);
    }
    // The endpoint reads no cookie, so it allows none.
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods([Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::WWW_AUTHENTICATE, header::RETRY_AFTER])
        .max_age(Duration::from_secs(600));
    let inner = service_fn(move |request| serve(Arc::clone(&server), request, peer));
    Box::pin(cors.layer(inner).oneshot(request))
}

fn serve(server: Arc<Server>, request: Request, peer: Option<SocketAddr>) -> Serving {
    let (mut parts, body) = request.into_parts();
    if parts.method != Method::POST {
        let refusal = Refusal::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "This is an MCP endpoint. Send it JSON-RPC by POST.",
        );
        let response = ([(header::ALLOW, "POST")], refuse(refusal)).into_response();
        return Box::pin(ready(Ok(response)));
    }
    // HTTP/2 has `:authority` in place of `Host`, which the route may read.
    if let Some(Ok(host)) = parts
        .uri
        .authority()
        .map(|authority| HeaderValue::from_str(authority.as_str()))
    {
        parts.headers.insert(header::HOST, host);
    }
    let (headers, extensions) = (parts.headers, parts.extensions);
    Box::pin(async move {
        let limits = &server.shared.limits;
        let body = match read_body_within(limits.call_timeout, body, limits.max_body_bytes).await {
            Ok(body) => body,
            Err(unread) => return Ok(refuse(limits.refusal(unread))),
        };
        let (streams, origin) = (
            Streams::of(&headers),
            Origin {
                headers: &headers,
                peer,
            },
        );
        let running = match handle(&server, &origin, extensions.get(), &body, streams).await {
            Ok(Handled::Accepted) => return Ok(StatusCode::ACCEPTED.into_response()),
            Ok(Handled::Now(reply)) | Err(reply) => return Ok(respond(reply, streams, headers)),
            Ok(Handled::Call(running)) => running,
        };
        Ok(respond_when_ready(running, streams, limits.keep_alive, headers).await)
    })
}

async fn handle(
    server: &Arc<Server>,
    origin: &Origin<'_>,
    stand_in: Option<&StandIn>,
    body: &Bytes,
    streams: Streams,
) -> Result<Handled, Reply> {
    let caller = server
        .authenticate(origin, stand_in)
        .await
        .map_err(|fault| fault.reply(body_text(body).ok().and_then(Message::id_in)))?;
    let exchange = Exchange {
        caller: &caller,
        body,
        origin,
        transport: Transport::Http {
            accepts_stream: streams != Streams::Refused,
        },
        assumed: Revision::March2025,
    };
    let text = body_text(body)?;
    if is_batch(text) {
        return Ok(Box::pin(server.handle_batch(text, &exchange))
            .await
            .map_or(Handled::Accepted, Handled::Now));
    }
    let message = Message::parse(text)?;
    Ok(server.handle(&message, &exchange).await)
}

fn refuse(refusal: Refusal) -> Response {
    respond(
        Fault::from(refusal).reply(None),
        Streams::Refused,
        HeaderMap::new(),
    )
}
