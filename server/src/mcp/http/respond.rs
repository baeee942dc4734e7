//! A reply as JSON, or as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};

use super::accept::Streams;
use crate::deadline::within;
use crate::mcp::call::{Event, Running};
use crate::mcp::message::Reply;

/// `headers` are the request's. Their map serves the response, and then hyper's next request.
pub(super) fn respond(reply: Reply, streams: Streams, mut headers: HeaderMap) -> Response {
    if streams == Streams::Preferred && reply.status == StatusCode::OK {
        return event_stream(event(&reply.json.into_vec()).into());
    }
    headers.clear();
    headers.insert(
        header::CONTENT_TYPE,
        HeaderValue::from_static("application/json"),
    );
    if let Some(Ok(challenge)) = reply.challenge.map(HeaderValue::try_from) {
        headers.insert(header::WWW_AUTHENTICATE, challenge);
    }
    if let Some(seconds) = reply.retry_after {
        headers.insert(header::RETRY_AFTER, seconds.into());
    }
    let mut response = Response::new(reply.json.into_body());
    *response.status_mut() = reply.status;
    *response.headers_mut() = headers;
    response
}

/// The answer becomes a stream only once there is progress to send or a silence to fill, so a
/// quick call keeps its own status.
pub(super) async fn respond_when_ready(
    mut running: Running,
    streams: Streams,
    keep_alive: Duration,
    headers: HeaderMap,
) -> Response {
    if streams == Streams::Refused {
        return respond(running.reply().await, streams, headers);
    }
    let first = match within(keep_alive, running.next()).await {
        Some(Event::Done(reply)) => return respond(reply, streams, headers),
        first => frame(first),
    };
    running.detach();
    let rest = stream::unfold(Some(running), move |running| async move {
        let mut running = running?;
        let next = within(keep_alive, running.next()).await;
        let more = (!matches!(next, Some(Event::Done(_)))).then_some(running);
        Some((frame(next), more))
    });
    event_stream(Body::from_stream(
        stream::iter([first]).chain(rest).map(Ok::<_, Infallible>),
    ))
}

fn frame(next: Option<Event>) -> Bytes {
    match next {
        Some(Event::Progress(json)) => event(&json),
        Some(Event::Done(reply)) => event(&reply.json.into_vec()),
        None => Bytes::from_static(b": keep-alive\n\n"),
    }
}

fn event(json: &[u8]) -> Bytes {
    [b"event: message\ndata: ", json, b"\n\n"].concat().into()
}

fn event_stream(body: Body) -> Response {
    let headers = [
        ("content-type", "text/event-stream"),
        ("cache-control", "no-cache"),
        ("x-accel-buffering", "no"),
    ];
    (headers, body).into_response()
}
