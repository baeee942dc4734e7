use std::sync::Arc;

use askama::Template;
use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use bytes::Bytes;

use super::frame::Frame;
use super::notice::Notice;
use crate::consent::answer::Answer;
use crate::consent::approvals::{
    AgentApprovals, ApprovalDecision, ApprovalLookup, PendingApproval,
};
use crate::host::CsrfToken;
use crate::oauth::Params;
use crate::refusal::Refusal;

#[derive(Template)]
#[template(path = "consent/approval.html")]
struct ApprovalPage<'a> {
    frame: &'a Frame,
    csrf: Option<&'a CsrfToken>,
    action: String,
    approval: PendingApproval,
}

pub(crate) async fn show(
    State(frame): State<Arc<Frame>>,
    approvals: Result<AgentApprovals, Refusal>,
    RawQuery(query): RawQuery,
) -> Result<Response, Notice> {
    let (approvals, query) = (approvals?, Params::parse(query.unwrap_or_default()));
    let id = authorization(&query);
    match approvals.pending(id).await? {
        ApprovalLookup::Pending(approval) => Ok(frame.render(ApprovalPage {
            frame: &frame,
            csrf: approvals.0.csrf.as_ref(),
            action: approvals
                .0
                .server
                .page_path(&approvals.0.server.approval_page),
            approval,
        })),
        ApprovalLookup::Ended => Err(ended()),
        ApprovalLookup::SignIn => Ok(sign_in(&approvals, id)),
    }
}

pub(crate) async fn decide(
    approvals: Result<AgentApprovals, Refusal>,
    body: Bytes,
) -> Result<Response, Notice> {
    let (approvals, form) = (approvals?, Params::parse(body));
    let id = authorization(&form);
    match approvals
        .record(id, Answer::from_form(&form)?.choice()?)
        .await?
    {
        ApprovalDecision::Redirect(url) => Ok(approvals.hand_off(&url)),
        ApprovalDecision::Ended => Err(ended()),
        ApprovalDecision::SignIn => Ok(sign_in(&approvals, id)),
    }
}

fn authorization(params: &Params) -> &str {
    params.all("authorization").next().unwrap_or_default()
}

fn ended() -> Notice {
    let advice = "It was already answered, has expired, or was made for another account. \
        Start again from the app that you are connecting.";
    Notice::new(StatusCode::NOT_FOUND, "This request has ended", advice)
}

fn sign_in(approvals: &AgentApprovals, id: &str) -> Response {
    let url = approvals.sign_in_url(id);
    match approvals.0.account {
        Some(_) => Notice::sign_in_again(url).into_response(),
        None => Redirect::to(&url).into_response(),
    }
}
