//! A user approves or denies an MCP client.

use std::collections::BTreeMap;

use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;
use suprnova_agents::{AgentApprovals, ApprovalDecision, ApprovalLookup};

use super::{ConsentPage, ConsentPages};
use crate::error::{AppError, Result};
use crate::web::{Submitted, View};

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(default)]
    authorization: String,
}

#[derive(Deserialize)]
pub(super) struct Decision {
    authorization: String,
    decision: String,
    /// The scopes left ticked. Without it, an approval grants all that the page showed.
    scopes: Option<Vec<String>>,
    /// A plain form sends `choose_scopes` instead, and a `scope NAME` for each ticked box.
    #[serde(flatten)]
    boxes: BTreeMap<String, String>,
}

impl Decision {
    fn ticked(&self) -> Option<Vec<String>> {
        if !self.boxes.contains_key("choose_scopes") {
            return self.scopes.clone();
        }
        let names = self
            .boxes
            .keys()
            .filter_map(|key| key.strip_prefix("scope "));
        Some(names.map(String::from).collect())
    }
}

pub(super) async fn show<K: ConsentPages>(
    approvals: AgentApprovals,
    view: View,
    Query(Request { authorization }): Query<Request>,
) -> Result<Response> {
    match approvals.pending(&authorization).await? {
        ApprovalLookup::Pending(approval) => {
            K::draw(&view, ConsentPage::Approve { approval }).await
        }
        ApprovalLookup::SignIn => Ok(view.leave_for(&approvals.sign_in_url(&authorization))),
        ApprovalLookup::Ended => view.explain(ended()).await,
    }
}

pub(super) async fn decide(
    approvals: AgentApprovals,
    view: View,
    Submitted(form): Submitted<Decision>,
) -> Result<Response> {
    let (id, approve) = (&form.authorization, form.decision == "approve");
    let decision = match form.ticked() {
        Some(scopes) if approve => approvals.approve_scopes(id, scopes).await?,
        _ => approvals.decide(id, approve).await?,
    };
    match decision {
        // The CSP's `form-action` would block a plain redirect to the client.
        ApprovalDecision::Redirect(url) if view.is_inertia() => Ok(view.leave_for(&url)),
        ApprovalDecision::Redirect(url) => Ok(approvals.hand_off(&url)),
        ApprovalDecision::SignIn => Ok(view.leave_for(&approvals.sign_in_url(id))),
        ApprovalDecision::Ended => view.explain(ended()).await,
    }
}

fn ended() -> AppError {
    let message = "This request has ended. Start again from your MCP client.";
    AppError::new(StatusCode::NOT_FOUND, message)
}
