//! Making an account.

use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Response;

use super::sign_in::{Credentials, Destination, onward};
use super::signed_in::start_session;
use super::{User, Users, password, verify};
use crate::database::now;
use crate::error::{AppError, Result};
use crate::web::{CredentialsPage, Flash, Page, Submitted, View};

/// Bounds the rows and the mail that strangers can cause.
const UNVERIFIED_AN_HOUR: i64 = 200;

pub(crate) async fn show(view: View, Query(query): Query<Destination>) -> Result<Response> {
    let page = CredentialsPage::new(true, query.return_to, &view.path("/login"));
    view.render(Page::Credentials(page)).await
}

pub(crate) async fn submit(
    view: View,
    Submitted(form): Submitted<Credentials>,
) -> Result<Response> {
    let user = match register(&view.state.users, &form).await {
        Ok(user) => user,
        Err(error) => return view.send_back(Flash::retry(&error, &form.email)).await,
    };
    start_session(&view, &user).await?;
    let notice = verify::send_link(&view.state, &user).await?;
    view.flash(Flash::notice(notice)).await?;
    Ok(onward(&view, &form.return_to))
}

async fn register(users: &Users, form: &Credentials) -> Result<User> {
    if !is_address(form.email.trim()) {
        let message = "Enter an address such as you@example.com.";
        return Err(AppError::invalid("email", message));
    }
    password::check_strength(&form.password)?;

    let sql = "SELECT COUNT(*) FROM users WHERE created_at > $1 AND verified_at IS NULL";
    let recent = sqlx::query_scalar::<_, i64>(sql).bind(now() - 3600);
    if recent.fetch_one(&users.pool).await? >= UNVERIFIED_AN_HOUR {
        let message = "Too many people are signing up. Try again in an hour.";
        return Err(AppError::new(StatusCode::TOO_MANY_REQUESTS, message));
    }
    let user = users.create(&form.email, &form.password).await?;
    user.ok_or_else(|| AppError::invalid("email", "This address has an account. Sign in instead."))
}

/// Only the shape: the emailed link is the real check.
fn is_address(text: &str) -> bool {
    let parts = text.split_once('@');
    text.len() <= 254
        && !text.contains(|c: char| c.is_whitespace() || c.is_control() || turns_text(c))
        && parts.is_some_and(|(name, host)| !name.is_empty() && !host.is_empty())
}

/// Unicode's direction controls, which would reorder the text around an address.
fn turns_text(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
