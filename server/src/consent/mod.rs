//! Where a person decides: the facade that pages are built on, its routes and the default pages.

mod answer;
mod approvals;
#[cfg(feature = "agent-auth")]
mod claims;
mod connected;
mod guard;
mod headers;
mod json;
mod pages;
mod person;
mod routes;

pub use approvals::{AgentApprovals, ApprovalDecision, ApprovalLookup, PendingApproval};
#[cfg(feature = "agent-auth")]
pub use claims::AgentClaims;
#[cfg(feature = "agent-auth")]
pub(crate) use claims::mount_claims;
pub use connected::ConnectedAgents;
pub use guard::{ConsentGuard, ConsentPageHeaders};
pub(crate) use routes::mount;
