//! How an agent learns what to do: `/auth.md`, and our members of the OAuth server's metadata.

use std::time::Duration;

use askama::Template;
use serde_json::{Value, json};

use super::IdentityType::{Anonymous, IdentityAssertion, ServiceAuth};
use super::claim::POLL_INTERVAL;
use super::registration::{ASSERTION_TYPE, TYP};
use super::security_event::REVOKED_EVENT;
use super::service::AgentService;
use super::tokens::{CLAIM_GRANT, EXCHANGE_GRANT};
use crate::oauth::AuthorizationServer;
use crate::one_line::one_line;
use crate::scope::{Scope, declared_scopes};

pub(super) const KEY_SET_PATH: &str = "/.well-known/jwks.json";

#[derive(Template)]
#[template(path = "agent_auth/auth.md", escape = "none")]
struct Document<'a> {
    service: &'a AgentService,
    oauth: &'a AuthorizationServer,
    name: String,
    anonymous: bool,
    service_auth: bool,
    id_jag: bool,
    /// Each with whether it is held before a claim, and after.
    scopes: Vec<(Scope, bool, bool)>,
}

impl AgentService {
    pub(super) fn document(&self, oauth: &AuthorizationServer) -> askama::Result<String> {
        let config = &self.config;
        let anonymous = self.accepts(Anonymous);
        let held = |scope| {
            let before = anonymous && config.pre_claim_scopes.contains(&scope);
            let after = config.post_claim_scopes.contains(&scope);
            (before || after).then_some((scope, before, after))
        };
        let document = Document {
            service: self,
            oauth,
            name: cell(config.service_name.as_ref().unwrap_or(&self.site.name)),
            anonymous,
            service_auth: self.accepts(ServiceAuth),
            id_jag: self.accepts(IdentityAssertion),
            scopes: declared_scopes().into_iter().filter_map(held).collect(),
        };
        Ok(document.render()? + "\n")
    }

    pub(super) fn metadata(&self) -> [(&'static str, Value); 5] {
        let url = &self.site.url;
        let mut block = json!({
            "skill": url.join(&self.paths.document),
            "identity_endpoint": url.join(&self.paths.identity),
            "claim_endpoint": url.join(&self.paths.claim),
            "identity_types_supported": self.enabled_types(),
        });
        if self.accepts(IdentityAssertion) {
            block["identity_assertion"] = json!({ "assertion_types_supported": [ASSERTION_TYPE] });
            block["events_endpoint"] = json!(url.join(&self.paths.events));
            block["events_supported"] = json!([REVOKED_EVENT]);
        }
        [
            ("agent_auth", block),
            ("jwks_uri", json!(url.join(KEY_SET_PATH))),
            // auth.md repeats these from the protected resource metadata.
            ("resource", json!(self.site.resources[0])),
            ("authorization_servers", json!([url.as_str()])),
            ("bearer_methods_supported", json!(["header"])),
        ]
    }
}

impl Document<'_> {
    fn url(&self, path: &str) -> String {
        self.service.site.url.join(path)
    }
}

/// Text that stays text, on its line and in its table cell.
fn cell(text: &str) -> String {
    let escaped = |c| r"\|<[`*".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(text).chars().flat_map(escaped).collect()
}

/// A duration in the largest unit that divides it, such as `10 minutes`.
fn span(duration: &Duration) -> String {
    let seconds = duration.as_secs();
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let fitting = units
        .into_iter()
        .find(|(size, _)| seconds.is_multiple_of(*size));
    let (size, unit) = fitting.unwrap_or((1, "second"));
    format!(
        "{} {unit}{}",
        seconds / size,
        if seconds == size { "" } else { "s" }
    )
}
