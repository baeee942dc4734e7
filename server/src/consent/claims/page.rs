//! The default claim page.

use std::sync::Arc;

use askama::Template;
use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};

use super::AgentClaims;
use super::input::{linked_token, posted_code};
use crate::agent_auth::{ClaimConfirmation, ClaimLookup, ClaimRefusal, PendingClaim};
use crate::consent::pages::{Frame, Notice};
use crate::host::CsrfToken;
use crate::refusal::Refusal;

#[derive(Template)]
#[template(path = "consent/claim.html")]
struct ClaimPage<'a> {
    frame: &'a Frame,
    csrf: Option<&'a CsrfToken>,
    action: String,
    token: &'a str,
    claim: PendingClaim,
    was_wrong: bool,
}

pub(super) async fn show(
    State(frame): State<Arc<Frame>>,
    claims: Result<AgentClaims, Refusal>,
    query: RawQuery,
) -> Result<Response, Notice> {
    form(&frame, &claims?, &linked_token(query), false).await
}

pub(super) async fn confirm(
    State(frame): State<Arc<Frame>>,
    claims: Result<AgentClaims, Refusal>,
    body: Body,
) -> Result<Response, Notice> {
    let (claims, (token, code)) = (claims?, posted_code(body).await?);
    match claims.confirm(&token, &code).await? {
        ClaimConfirmation::Claimed { .. } => {
            let advice = "It now acts for you. You can close this page and go back to your agent.";
            let link = Some(("See connected agents", frame.connected_agents.clone()));
            Ok(Notice {
                link,
                ..Notice::new(StatusCode::OK, "Agent connected", advice)
            }
            .into_response())
        }
        ClaimConfirmation::WrongCode { .. } => form(&frame, &claims, &token, true).await,
        ClaimConfirmation::Refused(refusal) => Ok(refused(refusal, &claims, &token)),
    }
}

async fn form(
    frame: &Frame,
    claims: &AgentClaims,
    token: &str,
    was_wrong: bool,
) -> Result<Response, Notice> {
    let claim = match claims.pending(token).await? {
        ClaimLookup::Pending(claim) => claim,
        ClaimLookup::Refused(refusal) => return Ok(refused(refusal, claims, token)),
    };
    let mut page = frame.render(ClaimPage {
        frame,
        csrf: claims.person.csrf.as_ref(),
        // With the token, so that the address bar still holds the link after a wrong code.
        action: claims.agents.claim_page_path(token),
        token,
        claim,
        was_wrong,
    });
    if was_wrong && page.status().is_success() {
        *page.status_mut() = StatusCode::BAD_REQUEST;
    }
    Ok(page)
}

fn refused(refusal: ClaimRefusal, claims: &AgentClaims, token: &str) -> Response {
    let url = claims.sign_in_url(token);
    let (title, link) = match refusal {
        ClaimRefusal::SignIn if claims.person.account.is_none() => {
            return Redirect::to(&url).into_response();
        }
        ClaimRefusal::SignIn => return Notice::sign_in_again(url).into_response(),
        ClaimRefusal::OtherAccount => (
            "This link is for another account",
            Some(("Sign in with another account", url)),
        ),
        ClaimRefusal::NotFound | ClaimRefusal::Invalid => ("This link does not work", None),
        ClaimRefusal::Ended => ("This code has ended", None),
    };
    Notice {
        link,
        ..Notice::new(refusal.status(), title, refusal.message())
    }
    .into_response()
}
