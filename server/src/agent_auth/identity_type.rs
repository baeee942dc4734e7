use serde::Serialize;

/// The ways in which an agent registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum IdentityType {
    /// With no identity. The agent holds the pre-claim scopes until a user claims it.
    Anonymous,
    /// By naming a user's email. The agent holds nothing until that user claims it.
    ServiceAuth,
    /// With an ID-JAG from a provider on the trust list.
    IdentityAssertion,
}

impl IdentityType {
    pub(super) const ALL: [Self; 3] = [Self::Anonymous, Self::ServiceAuth, Self::IdentityAssertion];

    /// `anonymous`, `service_auth` or `identity_assertion`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Anonymous => "anonymous",
            Self::ServiceAuth => "service_auth",
            Self::IdentityAssertion => "identity_assertion",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.as_str() == name)
    }
}
