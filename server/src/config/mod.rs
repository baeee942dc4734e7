//! `AgentsConfig`, and booting an app from it.

mod boot;
mod builders;
mod parts;

pub(crate) use boot::{Booted, Routes};
pub use builders::AgentsConfig;
