//! A user makes an agent account theirs.

use axum::extract::Query;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use suprnova_agents::{AgentClaims, ClaimConfirmation, ClaimLookup, ClaimRefusal};

use super::{ConsentPage, ConsentPages};
use crate::agents::{CLAIM_PAGE, CONNECTED_PAGE};
use crate::error::{AppError, Result};
use crate::web::{Flash, Submitted, View, with_query};

#[derive(Deserialize)]
pub(super) struct Attempt {
    #[serde(default)]
    claim_attempt_token: String,
    #[serde(default)]
    user_code: String,
}

pub(super) async fn show<K: ConsentPages>(
    claims: AgentClaims,
    view: View,
    Query(attempt): Query<Attempt>,
) -> Result<Response> {
    let token = attempt.claim_attempt_token;
    match claims.pending(&token).await? {
        ClaimLookup::Pending(claim) => K::draw(&view, ConsentPage::Claim { claim, token }).await,
        ClaimLookup::Refused(refusal) => refuse(&view, &token, refusal).await,
    }
}

pub(super) async fn confirm(
    claims: AgentClaims,
    view: View,
    Submitted(attempt): Submitted<Attempt>,
) -> Result<Response> {
    let token = &attempt.claim_attempt_token;
    match claims.confirm(token, &attempt.user_code).await? {
        ClaimConfirmation::Claimed { .. } => {
            view.flash(Flash::notice("Agent connected. It now acts for you."))
                .await?;
            Ok(view.redirect(CONNECTED_PAGE))
        }
        ClaimConfirmation::WrongCode { attempts_remaining } => {
            let message = format!("That code is wrong. Tries left: {attempts_remaining}.");
            let error = AppError::invalid("user_code", message);
            view.flash(Flash::errors(error.by_field())).await?;
            Ok(Redirect::to(&address(&view, token)).into_response())
        }
        ClaimConfirmation::Refused(refusal) => refuse(&view, token, refusal).await,
    }
}

async fn refuse(view: &View, token: &str, refusal: ClaimRefusal) -> Result<Response> {
    if matches!(refusal, ClaimRefusal::SignIn) {
        return Ok(view.sign_in_for(&address(view, token)));
    }
    view.explain(AppError::new(refusal.status(), refusal.message()))
        .await
}

fn address(view: &View, token: &str) -> String {
    with_query(&view.path(CLAIM_PAGE), &[("claim_attempt_token", token)])
}
