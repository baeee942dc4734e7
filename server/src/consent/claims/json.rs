//! A pending claim as JSON, for a page that fetches its data.

use axum::Json;
use axum::body::Body;
use axum::extract::RawQuery;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::AgentClaims;
use super::input::{linked_token, posted_code};
use crate::agent_auth::{ClaimConfirmation, ClaimLookup, ClaimRefusal};
use crate::refusal::Refusal;

pub(super) async fn show(claims: AgentClaims, query: RawQuery) -> Result<Response, Refusal> {
    let token = linked_token(query);
    Ok(match claims.pending(&token).await? {
        ClaimLookup::Pending(claim) => Json(claim).into_response(),
        ClaimLookup::Refused(refusal) => refused(refusal, &claims, &token),
    })
}

pub(super) async fn confirm(claims: AgentClaims, body: Body) -> Result<Response, Refusal> {
    let (token, code) = posted_code(body).await?;
    Ok(match claims.confirm(&token, &code).await? {
        ClaimConfirmation::Claimed { registration_id } => {
            Json(json!({ "status": "claimed", "registration_id": registration_id })).into_response()
        }
        ClaimConfirmation::WrongCode { attempts_remaining } => {
            let body = json!({
                "error": "wrong_code",
                "message": "That code is wrong.",
                "attempts_remaining": attempts_remaining,
            });
            (StatusCode::BAD_REQUEST, Json(body)).into_response()
        }
        ClaimConfirmation::Refused(refusal) => refused(refusal, &claims, &token),
    })
}

fn refused(refusal: ClaimRefusal, claims: &AgentClaims, token: &str) -> Response {
    let mut body = json!({ "error": refusal.as_str(), "message": refusal.message() });
    if refusal == ClaimRefusal::SignIn {
        body["sign_in_url"] = claims.sign_in_url(token).into();
    }
    (refusal.status(), Json(body)).into_response()
}
