//! Signing in and out.

use axum::extract::Query;
use axum::response::Response;
use axum_login::AuthnBackend;
use serde::Deserialize;

use super::signed_in::start_session;
use crate::error::{AppError, Result};
use crate::web::{CredentialsPage, Flash, Page, Submitted, View};

/// Where to go once signed in.
#[derive(Deserialize)]
pub(crate) struct Destination {
    #[serde(default)]
    pub(super) return_to: String,
}

#[derive(Deserialize)]
pub(crate) struct Credentials {
    pub(super) email: String,
    pub(super) password: String,
    #[serde(default)]
    pub(super) return_to: String,
}

pub(crate) async fn show(view: View, Query(query): Query<Destination>) -> Result<Response> {
    let page = CredentialsPage::new(false, query.return_to, &view.path("/signup"));
    view.render(Page::Credentials(page)).await
}

pub(crate) async fn submit(
    view: View,
    Submitted(form): Submitted<Credentials>,
) -> Result<Response> {
    let credentials = (form.email.clone(), form.password);
    let wrong = AppError::invalid("password", "That address and password do not match.");
    let user = view.auth.backend().authenticate(credentials).await;
    match user.and_then(|user| user.ok_or(wrong)) {
        Ok(user) => {
            start_session(&view, &user).await?;
            Ok(onward(&view, &form.return_to))
        }
        Err(error) => view.send_back(Flash::retry(&error, &form.email)).await,
    }
}

pub(crate) async fn sign_out(view: View) -> Result<Response> {
    view.auth.logout().await?;
    Ok(view.redirect("/login"))
}

/// Goes to `return_to` only if it is a page of this app.
pub(super) fn onward(view: &View, return_to: &str) -> Response {
    match view.own_address(return_to) {
        Some(address) => view.leave_for(&address),
        None => view.redirect("/notes"),
    }
}
