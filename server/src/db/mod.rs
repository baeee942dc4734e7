//! SQL storage on SQLite or PostgreSQL, with each statement written once.
//!
//! Columns are `TEXT` or `BIGINT`, times are Unix milliseconds, and parameters are `$1`, `$2`, ….

mod database;
mod error;
mod migrate;
mod readers;
mod row;
mod statement;
mod store;
mod transaction;

pub use database::Database;
pub use error::DatabaseError;
pub(crate) use migrate::Migrations;
pub(crate) use row::Row;
#[cfg(feature = "agent-auth")]
pub(crate) use statement::Target;
pub(crate) use statement::sql;
pub(crate) use store::Store;
pub(crate) use transaction::Transaction;
