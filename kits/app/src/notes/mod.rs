//! Notes: their tools, their page and their table.

pub(crate) mod owner;
pub(crate) mod page;
mod store;
pub(crate) mod tools;
pub(crate) mod types;

pub(crate) use owner::Owner;
pub(crate) use store::Notes;
pub(crate) use types::{Change, StoredNote};
