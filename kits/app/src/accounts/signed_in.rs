//! Starting a session, and the login wall.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};

use super::User;
use crate::database::now;
use crate::error::Result;
use crate::state::AppState;
use crate::web::View;

/// The session key of the time at which the user last gave their password.
pub(crate) const SIGNED_IN_AT: &str = "signed_in_at";

/// The signed-in user. A guest is sent to sign in, and comes back afterwards.
pub(crate) struct SignedIn(pub(crate) User);

impl FromRequestParts<AppState> for SignedIn {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self, Response> {
        let view = View::from_request_parts(parts, state).await;
        let view = view.map_err(IntoResponse::into_response)?;
        let user = view.auth.user().await;
        user.map(Self).ok_or_else(|| view.ask_to_sign_in())
    }
}

/// Signs in a user who has just given their password, under a new cookie.
pub(super) async fn start_session(view: &View, user: &User) -> Result<()> {
    view.session.cycle_id().await?;
    view.auth.login(user).await?;
    Ok(view.session.insert(SIGNED_IN_AT, now()).await?)
}
