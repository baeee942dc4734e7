//! The authorization endpoint, which is where a client sends the person.

use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Redirect;

use super::notice::Notice;
use crate::consent::approvals::approval_path;
use crate::consent::person::Person;
use crate::oauth::OAuthError;

const RECONNECT: &str = "Go back to the app that sent you here, remove this server from it or \
    clear its sign-in, and add it again. Nothing was shared.";

pub(crate) async fn start(mut parts: Parts) -> Result<Redirect, Notice> {
    let Person {
        server, account, ..
    } = Person::of(&mut parts).await?;
    let query = parts.uri.query().unwrap_or_default();
    let address = server.site.client_address(&parts);
    let request = server.read_authorization(query, address).await?;
    // Anyone can register a redirect URI, so not even an error goes there before the user has
    // signed in (RFC 9700 §4.11.2).
    let Some(user) = account else {
        let here = format!("{}?{query}", server.public_path(&server.route("authorize")));
        return Ok(Redirect::to(&server.sign_in_url(&here)));
    };
    match server.open_authorization(&request, &user).await {
        Ok(id) => Ok(Redirect::to(&approval_path(&server, &id))),
        Err(error) if error.is_temporary() => Err(error.into()),
        Err(error) => {
            let url = server.refuse_authorization(&request, &error);
            match request.has_trusted_redirect() {
                true => Ok(Redirect::to(&url)),
                false => Err(Notice {
                    link: Some(("Tell the app", url)),
                    ..error.into()
                }),
            }
        }
    }
}

impl From<OAuthError> for Notice {
    fn from(error: OAuthError) -> Self {
        let (title, advice) = match error.is_temporary() {
            true => ("Try again shortly", "Wait a moment, then reload this page."),
            false => ("This app cannot connect", RECONNECT),
        };
        let status = match error.status {
            // No sign-in would help.
            StatusCode::UNAUTHORIZED => StatusCode::BAD_REQUEST,
            status => status,
        };
        Self {
            detail: Some(format!("{}: {}", error.code, error.description)),
            retry_after: error.retry_after,
            ..Self::new(status, title, advice)
        }
    }
}
