//! The life of a grant: a pending authorization, a code, then tokens.

mod code;
mod grant;
mod pending;
mod refresh;
mod token;

pub use grant::ClientGrant;
pub(super) use pending::NewAuthorization;
