//! Users whose tokens come from an identity provider that the app already runs.

mod introspection;
mod issuer;
mod resolve;
mod user_claim;
mod verifier;

pub use introspection::Introspection;
pub use issuer::{IssuerError, OutsideIssuer};
pub use verifier::TokenVerifier;
