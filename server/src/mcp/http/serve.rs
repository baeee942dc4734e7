//! One POST: origin, body, caller, message, response.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tower::{Layer, ServiceExt, service_fn};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::accept::Streams;
use super::respond::{respond, respond_when_ready};
use crate::body::{Unread, read_body};
use crate::deadline::within;
use crate::dispatch::Origin;
use crate::mcp::Server;
use crate::mcp::batch::is_batch;
use crate::mcp::exchange::{Exchange, Handled, Transport};
use crate::mcp::message::{Fault, Message, Reply, Revision, body_text};
use crate::refusal::Refusal;

pub(crate) async fn serve_http(
    server: Arc<Server>,
    request: Request,
    peer: Option<SocketAddr>,
) -> Response {
    let (parts, body) = request.into_parts();
    if let Err(refusal) = server
        .shared
        .origins
        .check(&parts, &server.runtime().site.url)
    {
        return refuse(refusal);
    }
    if parts.headers.contains_key(header::ORIGIN) {
        return Box::pin(serve_with_cors(
            server,
            Request::from_parts(parts, body),
            peer,
        ))
        .await;
    }
    serve(&server, parts, body, peer).await
}

/// For an origin that has passed its check. The endpoint reads no cookie, so it allows none.
async fn serve_with_cors(
    server: Arc<Server>,
    request: Request,
    peer: Option<SocketAddr>,
) -> Response {
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_methods([Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::WWW_AUTHENTICATE, header::RETRY_AFTER])
        .max_age(Duration::from_secs(600));
    let inner = service_fn(move |request: Request| {
        let (server, (parts, body)) = (Arc::clone(&server), request.into_parts());
        async move { Ok::<_, Infallible>(serve(&server, parts, body, peer).await) }
    });
    cors.layer(inner).oneshot(request).await.into_response()
}

async fn serve(
    server: &Arc<Server>,
    mut parts: Parts,
    body: Body,
    peer: Option<SocketAddr>,
) -> Response {
    if parts.method != Method::POST {
        let refusal = Refusal::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "This is an MCP endpoint. Send it JSON-RPC by POST.",
        );
        return ([(header::ALLOW, "POST")], refuse(refusal)).into_response();
    }
    // HTTP/2 has `:authority` in place of `Host`, which the route may read.
    if let Some(Ok(host)) = parts
        .uri
        .authority()
        .map(|authority| HeaderValue::from_str(authority.as_str()))
    {
        parts.headers.insert(header::HOST, host);
    }
    let body = match read_request(server, body).await {
        Ok(body) => body,
        Err(refusal) => return refuse(refusal),
    };
    let streams = Streams::of(&parts.headers);
    match handle(server, &parts, &body, peer, streams).await {
        Ok(Handled::Accepted) => StatusCode::ACCEPTED.into_response(),
        Ok(Handled::Call(running)) => {
            respond_when_ready(running, streams, server.shared.limits.keep_alive).await
        }
        Ok(Handled::Now(reply)) | Err(reply) => respond(reply, streams),
    }
}

async fn handle(
    server: &Arc<Server>,
    parts: &Parts,
    body: &Bytes,
    peer: Option<SocketAddr>,
    streams: Streams,
) -> Result<Handled, Reply> {
    let caller = server
        .authenticate(parts, peer)
        .await
        .map_err(|fault| fault.reply(body_text(body).ok().and_then(Message::id_in)))?;
    let exchange = Exchange {
        caller: &caller,
        body,
        origin: Origin {
            headers: &parts.headers,
            peer,
        },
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
    Ok(server.handle(&Message::parse(text)?, &exchange).await)
}

async fn read_request(server: &Server, body: Body) -> Result<Bytes, Refusal> {
    let limits = &server.shared.limits;
    match within(
        limits.call_timeout,
        pin!(read_body(body, limits.max_body_bytes)),
    )
    .await
    {
        Some(Ok(body)) => Ok(body),
        Some(Err(Unread::TooLarge)) => Err(limits.too_large()),
        Some(Err(Unread::Broken)) => Err(Refusal::new(
            StatusCode::BAD_REQUEST,
            "The request's body broke off.",
        )),
        None => Err(Refusal::new(
            StatusCode::REQUEST_TIMEOUT,
            "The request's body did not arrive in time.",
        )),
    }
}

fn refuse(refusal: Refusal) -> Response {
    respond(Fault::from(refusal).reply(None), Streams::Refused)
}
