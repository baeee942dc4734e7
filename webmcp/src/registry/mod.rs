//! Which tool has each name, and what the browser has been told.
//!
//! Owners only claim and release names. The browser is brought up to date a microtask later, so
//! a remount or a new list that changes nothing an agent reads never reaches it.

mod call;
mod claim;
mod listing;
mod slot;
mod tool;
mod tool_set;

pub(crate) use call::Call;
#[cfg(feature = "bindings")]
pub(crate) use call::dispatch;
#[cfg(feature = "bindings")]
pub(crate) use slot::definitions;
pub(crate) use tool::{HINTS, Tool};
pub(crate) use tool_set::ToolSet;
