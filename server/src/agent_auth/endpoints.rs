//! The routes that agents and providers call, with no cookie.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use bytes::Bytes;
use serde_json::Value;

use super::IdentityType;
use super::discovery::KEY_SET_PATH;
use super::error::AgentError;
use super::request::{AgentRequest, Fields};
use super::security_event::EventError;
use super::service::{AgentService, promptly};
use crate::budget::Subject;
use crate::mounts::{Mounts, open_cors};
use crate::oauth::{MAX_BYTES, read_body};
use crate::refusal::Refusal;

type Service = State<Arc<AgentService>>;

pub(super) fn mount(service: &Arc<AgentService>, document: Bytes, mounts: &mut Mounts) {
    let paths = &service.paths;
    let mut posts = vec![
        (&paths.identity, post(register)),
        (&paths.claim, post(request_claim)),
    ];
    if service.accepts(IdentityType::IdentityAssertion) {
        posts.push((&paths.events, post(notify)));
    }
    let mut add = |path: &str, route: MethodRouter<_>| {
        mounts
            .machine
            .push((path.to_owned(), route.with_state(service.clone())));
    };
    let uncached = async |response: Response| ([(header::CACHE_CONTROL, "no-store")], response);
    for (path, route) in posts {
        add(
            path,
            route.fallback(post_only).layer(map_response(uncached)),
        );
    }
    let markdown = (
        [(header::CONTENT_TYPE, "text/markdown; charset=utf-8")],
        document,
    );
    add(&paths.document, get(markdown).layer(open_cors()));
    add(KEY_SET_PATH, get(key_set).layer(open_cors()));
}

async fn register(State(service): Service, request: Request) -> Result<Json<Value>, AgentError> {
    let request = read(&service, request).await?;
    promptly(service.register(&request)).await.map(Json)
}

async fn request_claim(
    State(service): Service,
    request: Request,
) -> Result<Json<Value>, AgentError> {
    service
        .request_claim(&read(&service, request).await?)
        .await
        .map(Json)
}

async fn notify(State(service): Service, request: Request) -> Result<StatusCode, EventError> {
    let (_, body) = count(&service, request).await?;
    service
        .receive_event(&read_body(body, MAX_BYTES).await?)
        .await?;
    Ok(StatusCode::ACCEPTED)
}

async fn key_set(State(service): Service) -> Response {
    Json(service.keys.document(service.now())).into_response()
}

async fn post_only(State(service): Service) -> AgentError {
    let document = service.site.url.join(&service.paths.document);
    let text = format!("This endpoint takes POST, as {document} describes.");
    AgentError::new(StatusCode::METHOD_NOT_ALLOWED, "invalid_request", text)
}

async fn read(service: &AgentService, request: Request) -> Result<AgentRequest, Refusal> {
    let (address, body) = count(service, request).await?;
    Ok(AgentRequest {
        fields: Fields::read(body).await?,
        address,
    })
}

/// Counts a request against its address, before any work is done for it.
async fn count(
    service: &AgentService,
    request: Request,
) -> Result<(Option<IpAddr>, Body), Refusal> {
    let (parts, body) = request.into_parts();
    let address = service.site.client_address(&parts);
    service
        .request_budget
        .spend(Subject::address(address))
        .await?;
    Ok((address, body))
}
