//! The keys that sign identity assertions.

mod key_ring;
mod signing_key;

pub(super) use key_ring::{KeyRing, KeySettings};
pub use signing_key::SigningKey;
