//! Identity assertions, the grants that issue access tokens, and the check on each call.

mod assertion;
mod grants;
mod resolver;

pub(super) use grants::{CLAIM_GRANT, EXCHANGE_GRANT};
