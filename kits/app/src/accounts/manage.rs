//! The account page. Both of its actions also cut off the user's MCP clients and agents.

use axum::response::Response;
use serde::Deserialize;

use super::signed_in::start_session;
use super::{SignedIn, password};
use crate::error::{AppError, Result};
use crate::web::{Flash, Page, Submitted, View};

#[derive(Deserialize)]
pub(crate) struct PasswordChange {
    current_password: String,
    password: String,
}

pub(crate) async fn show(_: SignedIn, view: View) -> Result<Response> {
    view.render(Page::Account {}).await
}

pub(crate) async fn change_password(
    SignedIn(user): SignedIn,
    view: View,
    Submitted(form): Submitted<PasswordChange>,
) -> Result<Response> {
    let users = &view.state.users;
    if !users.has_password(&user, &form.current_password).await? {
        let message = "That is not your password.";
        return Err(AppError::invalid("current_password", message));
    }
    password::check_strength(&form.password)?;
    let user = users.renew(&user, Some(&form.password)).await?;
    start_session(&view, &user).await?;
    let notice = "Your password is changed. Other devices and all agents are signed out.";
    view.send_back(Flash::notice(notice)).await
}

pub(crate) async fn sign_out_others(SignedIn(user): SignedIn, view: View) -> Result<Response> {
    let user = view.state.users.renew(&user, None).await?;
    // A new cookie, in case one of the other devices holds a copy of this one.
    view.session.cycle_id().await?;
    view.auth.login(&user).await?;
    let notice = "Other devices and all agents are signed out.";
    view.send_back(Flash::notice(notice)).await
}
