//! Tokens from an outside issuer, and the outbound requests that fetch its keys.

mod claims;
pub(crate) mod fake_web;
mod fixture;
mod guarded_fetch;
mod key_cache;
mod oidc_provider;
pub(crate) mod signer;
mod verifiers;
mod wiring;
