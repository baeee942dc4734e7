//! `POST /agent/event/notify`: a provider revokes its user's delegation (RFC 8417, RFC 8935).

use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::error::AgentError;
use super::secrets;
use super::service::AgentService;
use super::store::{endings, replays};
use super::trust::{Distrust, SKEW};
use crate::clock::millis;
use crate::jwt::{Jwt, JwtError};
use crate::refusal::Refusal;

pub(super) const REVOKED_EVENT: &str =
    "https://schemas.workos.com/events/agent/auth/identity/assertion/revoked";
const TYP: &str = "secevent+jwt";

/// An event has no expiry, and its sender may retry for days. Its `jti` is kept for this long, so
/// an older one could be a replay.
const MAX_AGE: Duration = Duration::from_secs(7 * 24 * 3600);

pub(super) enum EventError {
    /// RFC 8935's `err` and `description`.
    Refused(&'static str, String),
    /// The event was not looked at: a limit, or an outage.
    Unread(Refusal),
}

impl AgentService {
    pub(super) async fn receive_event(&self, body: &[u8]) -> Result<(), EventError> {
        let jwt = Jwt::parse(str::from_utf8(body).unwrap_or_default().trim());
        let jwt = jwt.map_err(|error| self.refuse_event(Distrust::Token(error)))?;
        let event = self.trust.verify(&jwt, TYP, &self.site).await;
        let event = event.map_err(|why| self.refuse_event(why))?;
        let types = event
            .claims
            .get("events")
            .and_then(|events| events.as_object());
        let types = types.ok_or_else(|| self.refuse_event(Distrust::Missing("events object")))?;
        let too_old_at = event.issued_at.saturating_add(millis(MAX_AGE));
        if too_old_at <= self.now() {
            let text = "The event's iat is more than seven days ago. Sign it again.";
            return Err(EventError::Refused("invalid_request", text.to_owned()));
        }
        if !types.contains_key(REVOKED_EVENT) {
            return Ok(());
        }
        let issuer = &event.provider.issuer;
        let digest = secrets::replay_digest(TYP, issuer, event.jti);
        // One transaction, so that an event that failed halfway is not taken for a repeat.
        let mut transaction = self.database().await?.begin().await?;
        // A repeat is acknowledged like the first (RFC 8935 2), and changes nothing.
        if replays::first_use(&mut transaction, &digest, too_old_at + millis(SKEW)).await? {
            let ended =
                endings::end_delegation(&mut transaction, issuer, event.subject, self.now())
                    .await?;
            transaction.commit().await?;
            self.audit_revocations(ended, "security_event");
        }
        Ok(())
    }

    fn refuse_event(&self, why: Distrust) -> EventError {
        let code = match &why {
            Distrust::Token(JwtError::KeysUnavailable(cause)) => {
                return EventError::Unread(Refusal::unavailable("the provider's key set", cause));
            }
            Distrust::Token(JwtError::Algorithm | JwtError::UnknownKey | JwtError::Signature) => {
                "invalid_key"
            }
            Distrust::Issuer => "invalid_issuer",
            Distrust::Audience => "invalid_audience",
            _ => "invalid_request",
        };
        EventError::Refused(code, why.describe(TYP, &self.site))
    }
}

impl<E: Into<Refusal>> From<E> for EventError {
    fn from(error: E) -> Self {
        Self::Unread(error.into())
    }
}

impl IntoResponse for EventError {
    fn into_response(self) -> Response {
        match self {
            Self::Refused(code, text) => {
                let body = Json(json!({ "err": code, "description": text }));
                (StatusCode::BAD_REQUEST, [("content-language", "en")], body).into_response()
            }
            Self::Unread(refusal) => AgentError::from(refusal).into_response(),
        }
    }
}
