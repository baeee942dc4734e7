//! Authorization server metadata (RFC 8414).

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::Server;
use super::token::GRANT_TYPES;
use crate::jwt::ALGORITHMS;
use crate::oauth::clients::AuthMethod;
use crate::scope::{Scope, declared_scopes};

pub(super) async fn document(State(server): State<Server>) -> Json<Value> {
    let mut scopes: Vec<&str> = declared_scopes().iter().map(Scope::name).collect();
    // Some clients refresh only if they may ask for this. Every grant has a refresh token anyway.
    scopes.push("offline_access");
    let extension = server.extension();
    let more_grants = extension.map_or(&[][..], |extension| extension.grant_types());
    let grant_types = [&GRANT_TYPES, more_grants].concat();
    let mut document = json!({
        "issuer": server.issuer(),
        "authorization_endpoint": server.url("authorize"),
        "token_endpoint": server.url("token"),
        "registration_endpoint": server.url("register"),
        "revocation_endpoint": server.url("revoke"),
        "scopes_supported": scopes,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": grant_types,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": AuthMethod::ALL,
        "token_endpoint_auth_signing_alg_values_supported": ALGORITHMS,
        "revocation_endpoint_auth_methods_supported": AuthMethod::ALL,
        "revocation_endpoint_auth_signing_alg_values_supported": ALGORITHMS,
        "authorization_response_iss_parameter_supported": true,
        "client_id_metadata_document_supported": true,
        "protected_resources": server.site.resources,
        // No ID token is issued, but clients refuse an OpenID document without these three.
        "jwks_uri": server.url("jwks"),
        "subject_types_supported": ["public"],
        "id_token_signing_alg_values_supported": ["ES256"],
    });
    if let (Some(extension), Some(members)) = (extension, document.as_object_mut()) {
        extension.describe(members);
    }
    Json(document)
}

/// Tokens are opaque, so there is no key to publish.
pub(super) async fn key_set() -> Json<Value> {
    Json(json!({ "keys": [] }))
}
