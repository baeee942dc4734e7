//! Proving an email address. Only a verified user can claim an agent.

use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;

use super::{SignedIn, User};
use crate::database::now;
use crate::error::{AppError, Result};
use crate::secret::{digest, random_token};
use crate::state::AppState;
use crate::web::{Flash, View};

const LINK_SECONDS: i64 = 24 * 3600;
const RESEND_SECONDS: i64 = 60;

#[derive(Deserialize)]
pub(crate) struct Link {
    token: String,
}

/// The link needs its own user's session. Otherwise a person could be led to verify an account
/// that a stranger made with their address.
pub(crate) async fn open(
    SignedIn(user): SignedIn,
    view: View,
    Query(link): Query<Link>,
) -> Result<Response> {
    let users = &view.state.users;
    let sql = "SELECT id FROM users WHERE id = $1 AND link_digest = $2 AND link_sent_at > $3";
    let query = sqlx::query(sql).bind(user.id).bind(digest(&link.token));
    let found = query.bind(now() - LINK_SECONDS).fetch_optional(&users.pool);
    if found.await?.is_some() {
        users.mark_verified(&user).await?;
    } else if user.verified_at.is_none() {
        let message = "This link has expired or is for another account. \
                       Ask for a new one on your account page.";
        return Err(AppError::new(StatusCode::GONE, message));
    }
    view.flash(Flash::notice("Your address is verified."))
        .await?;
    Ok(view.redirect("/account"))
}

pub(crate) async fn resend(SignedIn(user): SignedIn, view: View) -> Result<Response> {
    let notice = send_link(&view.state, &user).await?;
    view.send_back(Flash::notice(notice)).await
}

/// Makes a new link, and returns what to tell the user.
pub(super) async fn send_link(state: &AppState, user: &User) -> Result<&'static str> {
    let token = random_token();
    let saved = sqlx::query(
        "UPDATE users SET link_digest = $2, link_sent_at = $3 WHERE id = $1 AND link_sent_at <= $4",
    );
    let saved = saved.bind(user.id).bind(digest(&token)).bind(now());
    let saved = saved.bind(now() - RESEND_SECONDS).execute(&state.pool);
    if saved.await?.rows_affected() == 0 {
        return Ok("A link was made a moment ago. Wait a minute for another.");
    }
    let link = state
        .settings
        .url(&format!("/account/verify?token={token}"));
    Ok(deliver(state, &user.email, &link))
}

/// Send `link` through your mail service here.
fn deliver(state: &AppState, email: &str, link: &str) -> &'static str {
    if state.settings.is_development() {
        tracing::info!("To verify {email}, open {link}");
        "To verify your address, open the link in the server's log."
    } else {
        tracing::error!("no mail service is set up: see `deliver` in src/accounts/verify.rs");
        "This site cannot send mail yet, so your address stays unverified."
    }
}
