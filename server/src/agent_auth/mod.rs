//! Agent accounts under auth.md v0.6.0: an agent registers by itself, and a user claims it later.
//! What the user sees of it is in `consent`.

mod audit;
mod boot;
mod claim;
mod config;
mod discovery;
mod endpoints;
mod error;
mod events;
mod extension;
mod identity_type;
mod keys;
mod maintenance;
mod registration;
mod request;
mod revocation;
mod secrets;
mod security_event;
mod service;
mod store;
mod tokens;
mod trust;

pub use claim::{ClaimConfirmation, ClaimLookup, ClaimRefusal, PendingClaim};
pub use config::AgentAuth;
pub use events::{AgentAuditEvent, AgentClaimed};
pub use identity_type::IdentityType;
pub use keys::SigningKey;
pub use registration::AssertedUser;
pub(crate) use request::Fields;
pub(crate) use service::AgentService;
pub use trust::TrustedIssuer;
