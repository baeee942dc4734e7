//! A pending authorization as JSON, for a page that fetches its data.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use serde_json::json;

use super::answer::Answer;
use super::approvals::{AgentApprovals, ApprovalDecision, ApprovalLookup};
use crate::refusal::Refusal;

pub(super) async fn show(
    approvals: AgentApprovals,
    Path(id): Path<String>,
) -> Result<Response, Refusal> {
    match approvals.pending(&id).await? {
        ApprovalLookup::Pending(approval) => Ok(Json(approval).into_response()),
        ApprovalLookup::Ended => Err(ended()),
        ApprovalLookup::SignIn => Ok(sign_in(&approvals, &id)),
    }
}

pub(super) async fn decide(
    approvals: AgentApprovals,
    Path(id): Path<String>,
    body: Bytes,
) -> Result<Response, Refusal> {
    let answer = Answer::from_form_or_json(&body)?;
    match approvals.record(&id, answer.choice()?).await? {
        ApprovalDecision::Redirect(url) => Ok(Json(json!({ "redirect_to": url })).into_response()),
        ApprovalDecision::Ended => Err(ended()),
        ApprovalDecision::SignIn => Ok(sign_in(&approvals, &id)),
    }
}

fn ended() -> Refusal {
    let message = "This request has ended. Start again from the app that you are connecting.";
    Refusal::new(StatusCode::NOT_FOUND, message)
}

fn sign_in(approvals: &AgentApprovals, id: &str) -> Response {
    let body =
        json!({ "message": "Sign in to continue.", "sign_in_url": approvals.sign_in_url(id) });
    (StatusCode::UNAUTHORIZED, Json(body)).into_response()
}
