//! A component's state, sealed: a snapshot in a page, and a handle over MCP.

use axum::http::StatusCode;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use super::component::{Fields, LiveComponent};
use super::context::Context;
use super::error::{LiveError, Result};
use crate::refusal::Refusal;
use crate::seal::SealError;
use crate::secret::random_bytes;

/// On an answer to a page: `lapsed` asks it to fetch its island anew.
pub(super) const LIVE_HEADER: &str = "suprnova-live";

#[derive(Serialize, Deserialize)]
pub(super) struct Envelope {
    pub(super) instance: String,
    pub(super) revision: i64,
    pub(super) expires_at: i64,
    pub(super) fields: Fields,
}

/// Why an envelope is of no more use.
pub(super) enum Lapse {
    Invalid,
    Expired,
    Stale,
    Outdated,
}

impl<S> Context<S> {
    /// The first envelope of a component, which the ledger does not know yet.
    pub(super) fn begin(&self, component: &impl LiveComponent) -> Result<Envelope> {
        Ok(Envelope {
            instance: URL_SAFE_NO_PAD.encode(random_bytes::<16>()),
            revision: 0,
            expires_at: self.service.site.clock.after(self.service.lifetime),
            fields: Fields::saved(component)?,
        })
    }

    pub(super) fn seal<C: LiveComponent>(&self, envelope: &Envelope) -> Result<String> {
        let (sealer, content) = (&self.service.site.sealer, serde_json::to_vec(envelope)?);
        Ok(sealer.seal(&self.binding::<C>(), envelope.expires_at, &content))
    }

    pub(super) fn open<C: LiveComponent>(&self, sealed: &str) -> Result<Envelope> {
        let opened = self
            .service
            .site
            .sealer
            .open(&self.binding::<C>(), sealed.trim());
        let content = opened.map_err(|error| match error {
            SealError::Invalid => self.lapsed(Lapse::Invalid),
            SealError::Expired => self.lapsed(Lapse::Expired),
        })?;
        serde_json::from_slice(&content).map_err(|_| self.lapsed(Lapse::Outdated))
    }

    pub(super) fn lapsed(&self, lapse: Lapse) -> LiveError {
        let (status, why) = match lapse {
            Lapse::Invalid => (
                StatusCode::FORBIDDEN,
                "was changed, or belongs to another caller or component",
            ),
            Lapse::Expired => (StatusCode::GONE, "has expired"),
            Lapse::Stale => (
                StatusCode::CONFLICT,
                "is stale, because it was used already",
            ),
            Lapse::Outdated => (
                StatusCode::CONFLICT,
                "is from an earlier version of the app",
            ),
        };
        let message = match lapse {
            _ if !self.visit.is_mcp() => format!(
                "This page was out of date, so nothing was run. Check what it shows, and try again. Its snapshot {why}."
            ),
            Lapse::Stale => format!(
                "This handle {why}, so nothing was run. Call again with the latest handle, or with `mount`."
            ),
            _ => format!("This handle {why}, so nothing was run. Call again with `mount`."),
        };
        LiveError::of(([(LIVE_HEADER, "lapsed")], Refusal::new(status, message)))
    }

    fn binding<C: LiveComponent>(&self) -> Vec<&str> {
        let purpose = if self.visit.is_mcp() {
            "live handle"
        } else {
            "live snapshot"
        };
        [&[purpose, C::NAME][..], &self.caller.binding()].concat()
    }
}
