//! Which tool has each name, and what the browser has been told.
//!
//! Owners only claim and release names. The browser is brought up to date a microtask later, so
//! a remount or a new list that changes nothing an agent reads never reaches it.

mod call;
mod claims;
mod listing;
mod refusal;
mod sync;
mod tool;

pub(crate) use call::Call;
#[cfg(feature = "bindings")]
pub(crate) use call::dispatch;
pub(crate) use claims::Owner;
#[cfg(feature = "bindings")]
pub(crate) use claims::{definitions, replace};
pub(crate) use listing::registering;
pub(crate) use refusal::{refusal, to_error};
pub(crate) use tool::{HINTS, Tool};
