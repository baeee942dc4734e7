//! A notes app that people and their agents share.
//!
//! `notes/tools.rs` marks the handlers, `routes.rs` routes them, and `agents.rs` says who may
//! sign in to call them. A [`Frontend`] draws the pages.

mod accounts;
pub mod agents;
mod connections;
mod database;
mod env_file;
mod error;
mod help;
pub mod kits;
mod notes;
mod routes;
mod secret;
mod server;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod web;

pub use accounts::{User, Users};
pub use error::AppError;
pub use secret::random_token;
pub use server::Cli;
pub use settings::unquoted;
pub use state::AppState;
pub use web::Frontend;
