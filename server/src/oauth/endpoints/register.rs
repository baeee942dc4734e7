//! Dynamic client registration (RFC 7591).

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::Server;
use super::token::GRANT_TYPES;
use crate::budget::Subject;
use crate::oauth::clients::{ClientMetadata, Source, StoredClient};
use crate::oauth::error::OAuthError;
use crate::oauth::opaque;
use crate::oauth::request::{MAX_BYTES, read_body};

pub(super) async fn answer(
    State(server): State<Server>,
    request: Request,
) -> Result<(StatusCode, Json<Value>), OAuthError> {
    let (parts, body) = request.into_parts();
    let document = ClientMetadata::json(&read_body(body, MAX_BYTES).await?)?;
    let schemes = &server.clients.redirect_schemes;
    let metadata = ClientMetadata::read(&document, Source::Registered, schemes)?;
    let address = server.site.client_address(&parts);
    server
        .registrations
        .spend(Subject::address(address))
        .await?;

    let id = opaque::id("client_");
    let has_secret = metadata.token_endpoint_auth_method.needs_secret();
    let secret = has_secret.then(|| opaque::secret(opaque::CLIENT_SECRET));
    let client = StoredClient {
        metadata,
        secret_digest: secret.as_deref().map(opaque::digest),
        stored_at: server.now(),
        fresh_until: None,
    };
    server.store_client(&id, &client).await?;

    // No `scope` is kept: a client that needs more later asks the user, not this endpoint.
    let mut answer = json!(client.metadata);
    answer["client_id"] = json!(id);
    answer["client_id_issued_at"] = json!(client.stored_at / 1000);
    answer["grant_types"] = json!(GRANT_TYPES);
    answer["response_types"] = json!(["code"]);
    if let Some(secret) = secret {
        answer["client_secret"] = json!(secret);
        answer["client_secret_expires_at"] = json!(0);
    }
    Ok((StatusCode::CREATED, Json(answer)))
}
