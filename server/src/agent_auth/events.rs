//! What agent accounts tell the app.

use std::collections::BTreeMap;
use std::net::IpAddr;

use super::IdentityType;

/// A user has claimed an agent. It is delivered at least once, so make its listeners idempotent.
///
/// It comes again after a call that overlapped the claim. A listener that moves rows must therefore
/// do so each time, and not skip an `event_id` that it knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentClaimed {
    /// The same on every delivery of this claim.
    pub event_id: String,
    /// The id that the agent's rows were tagged with.
    pub registration_id: String,
    /// How the agent registered.
    pub registration_type: IdentityType,
    /// The user who claimed it.
    pub user_id: String,
    /// For an ID-JAG, the provider's name on the trust list.
    pub provider: Option<String>,
    /// The address that the user confirmed from.
    pub client_address: Option<IpAddr>,
}

/// One of auth.md's audit events. It may hold an email address, and never a token or a code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AgentAuditEvent {
    /// Such as `registration.created`.
    pub name: &'static str,
    /// The registration that it happened to.
    pub registration_id: String,
    /// Its details, such as `user_id`, `email` or `reason`.
    pub attributes: BTreeMap<&'static str, String>,
}
