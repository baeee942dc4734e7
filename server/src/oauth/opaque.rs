//! Random tokens and ids, and the form in which secrets are stored.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use subtle::ConstantTimeEq;

use crate::account::Account;
use crate::secret::{Digest, random_bytes};

// A prefix lets the endpoint pass on others' tokens without a read, and a scanner find a leak.
pub(super) const ACCESS_TOKEN: &str = "sna_at_";
pub(super) const REFRESH_TOKEN: &str = "sna_rt_";
pub(super) const CODE: &str = "sna_ac_";
pub(super) const CLIENT_SECRET: &str = "sna_cs_";

/// 256 random bits.
pub(crate) fn secret(prefix: &str) -> String {
    format!("{prefix}{}", URL_SAFE_NO_PAD.encode(random_bytes::<32>()))
}

/// 128 random bits, for a name that is no secret.
pub(crate) fn id(prefix: &str) -> String {
    format!("{prefix}{}", URL_SAFE_NO_PAD.encode(random_bytes::<16>()))
}

/// SHA-256, as base64url.
pub(crate) fn digest(secret: &str) -> String {
    URL_SAFE_NO_PAD.encode(Digest::of(secret).as_bytes())
}

pub(super) fn has_digest(secret: &str, stored: &str) -> bool {
    digest(secret).as_bytes().ct_eq(stored.as_bytes()).into()
}

pub(crate) fn epoch(account: &Account) -> String {
    URL_SAFE_NO_PAD.encode(account.epoch_digest())
}
