//! Subcommands that an app adds to its own binary.

mod command;
mod generate_types;
mod list;
mod manifest;
#[cfg(feature = "oauth")]
mod prune;
mod stdio;
mod typescript;

pub use command::AgentsCommand;
