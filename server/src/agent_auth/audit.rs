use std::panic::{AssertUnwindSafe, catch_unwind};

use super::AgentAuditEvent;

pub(super) type AuditListener = Box<dyn Fn(&AgentAuditEvent) + Send + Sync>;

/// Writes each audit event to the log and to the app's listeners, after its commit.
#[derive(Default)]
pub(super) struct Audit(pub(super) Vec<AuditListener>);

impl Audit {
    pub(super) fn record(
        &self,
        name: &'static str,
        registration_id: &str,
        attributes: &[(&'static str, Option<&str>)],
    ) {
        let present = attributes.iter();
        let present = present.filter_map(|(key, value)| Some((*key, (*value)?.to_owned())));
        let event = AgentAuditEvent {
            name,
            registration_id: registration_id.to_owned(),
            attributes: present.collect(),
        };
        let field = |key| event.attributes.get(key).map(String::as_str);
        tracing::info!(
            target: "suprnova_agents::audit",
            event = name,
            registration_id,
            registration_type = field("registration_type"),
            user_id = field("user_id"),
            email = field("email"),
            issuer = field("issuer"),
            subject = field("subject"),
            scope = field("scope"),
            claim_attempt_id = field("claim_attempt_id"),
            client_address = field("client_address"),
            reason = field("reason"),
        );
        for listener in &self.0 {
            if catch_unwind(AssertUnwindSafe(|| listener(&event))).is_err() {
                tracing::error!(event = name, "an on_audit listener panicked");
            }
        }
    }
}
