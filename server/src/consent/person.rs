//! The check that a request to give or withdraw consent comes from the user's own hand.

use std::sync::Arc;
use std::time::UNIX_EPOCH;

use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use suprnova_webmcp_schema::wire::{FORM_TOOL_FIELD, FORM_TOOL_HEADER, TOOL_CALL_HEADER};

use super::guard::Guarded;
use crate::account::Account;
use crate::clock::millis;
use crate::host::CsrfToken;
use crate::oauth::{AuthorizationServer, Params};
use crate::refusal::Refusal;
use crate::tool::Visit;

/// A same-site request that no tool made.
pub(crate) struct Person {
    pub(crate) server: Arc<AuthorizationServer>,
    /// Who the cookie signs in.
    pub(crate) account: Option<Account>,
    pub(crate) csrf: Option<CsrfToken>,
    /// Whether the browser will show the answer as a page.
    pub(crate) navigates: bool,
    can_write: Result<(), &'static str>,
}

impl Person {
    pub(crate) async fn of(parts: &mut Parts) -> Result<Self, Refusal> {
        let visit = Visit::of(&parts.extensions)?.clone();
        if visit.call.is_some() {
            return Err(only_a_person());
        }
        refuse_tools(parts)?;
        let server: &Arc<AuthorizationServer> = visit.runtime.services.get().ok_or_else(|| {
            Refusal::miswired(
                "Consent needs the OAuth server. Turn it on with AgentsConfig::oauth_server.",
            )
        })?;
        server.site.cross_site.verify(parts)?;
        let mode = parts.headers.get("sec-fetch-mode");
        Ok(Self {
            navigates: mode.is_some_and(|mode| mode == "navigate"),
            account: visit.viewer(parts).await?,
            csrf: server
                .site
                .host
                .as_ref()
                .and_then(|host| host.csrf_token(parts)),
            can_write: can_write(parts),
            server: server.clone(),
        })
    }

    /// Call this before recording anything.
    pub(crate) fn check_write(&self) -> Result<(), Refusal> {
        self.can_write.map_err(Refusal::miswired)
    }

    /// The app's sign-in page, which then returns to `public_path`.
    pub(crate) fn sign_in_url(&self, public_path: &str) -> String {
        let url = self.server.sign_in_url(public_path);
        match self.account {
            Some(_) => url + "&prompt=login",
            None => url,
        }
    }

    /// The user, if they signed in recently enough to give consent.
    pub(crate) fn consenting(&self) -> Option<&Account> {
        let account = self.account.as_ref()?;
        let Some(max_age) = self.server.recent_sign_in else {
            return Some(account);
        };
        let Some(signed_in_at) = account.signed_in_at() else {
            tracing::warn!(
                "require_recent_sign_in refused a session with no time of sign-in: \
                 give one with `Account::with_sign_in_time` or the adapter's `sign_in_time_key`"
            );
            return None;
        };
        let signed_in_at = millis(signed_in_at.duration_since(UNIX_EPOCH).ok()?);
        (self.server.site.clock.now_ms() - signed_in_at <= millis(max_age)).then_some(account)
    }
}

pub(super) fn only_a_person() -> Refusal {
    Refusal::new(
        StatusCode::FORBIDDEN,
        "Only the user can give or withdraw consent. Ask them to do it on the page.",
    )
}

/// Looks for a tool's marks everywhere but in the body.
pub(super) fn refuse_tools(parts: &Parts) -> Result<(), Refusal> {
    let query = Params::parse(parts.uri.query().unwrap_or_default());
    let is_marked = parts.headers.contains_key(TOOL_CALL_HEADER)
        || parts.headers.contains_key(FORM_TOOL_HEADER)
        || query.all(FORM_TOOL_FIELD).next().is_some();
    if is_marked {
        Err(only_a_person())
    } else {
        Ok(())
    }
}

fn can_write(parts: &Parts) -> Result<(), &'static str> {
    if matches!(parts.method, Method::GET | Method::HEAD | Method::OPTIONS) {
        return Err(
            "Any site can send a GET, so it cannot record consent. Use POST on this route.",
        );
    }
    // A script sends the form tool's header. Only a native form hides the mark in its body.
    let content_type = parts.headers.get(header::CONTENT_TYPE);
    let from_script = content_type.is_none_or(|t| t.as_bytes().starts_with(b"application/json"));
    if !from_script && parts.extensions.get::<Guarded>().is_none() {
        return Err(
            "A form that records consent needs `.route_layer(ConsentPageHeaders)` on its route.",
        );
    }
    Ok(())
}
