//! The token endpoint (OAuth 2.1 §3.2).

use axum::Json;
use axum::extract::{Request, State};
use serde_json::Value;

use super::Server;
use crate::oauth::error::OAuthError;
use crate::oauth::request::ClientRequest;

const CODE: &str = "authorization_code";
const REFRESH: &str = "refresh_token";
pub(super) const GRANT_TYPES: [&str; 2] = [CODE, REFRESH];

pub(super) async fn answer(
    State(server): State<Server>,
    request: Request,
) -> Result<Json<Value>, OAuthError> {
    let request = ClientRequest::read(&server.site, request).await?;
    let answer = match (request.params.require("grant_type")?, server.extension()) {
        (CODE, _) => server.exchange_code(&request).await,
        (REFRESH, _) => server.refresh(&request).await,
        (other, Some(extension)) if extension.grant_types().contains(&other) => {
            extension.grant(other, &request).await
        }
        _ => Err(OAuthError::new(
            "unsupported_grant_type",
            "grant_type must be one of the metadata's grant_types_supported.",
        )),
    };
    answer.map(Json)
}
