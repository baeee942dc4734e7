//! Subcommands that an app adds to its own binary.

mod command;
mod generate_types;
#[cfg(feature = "agent-auth")]
mod key;
mod list;
mod manifest;
#[cfg(any(feature = "oauth", feature = "live"))]
mod prune;
#[cfg(feature = "agent-auth")]
mod revoke_all;
mod stdio;
mod typescript;

pub use command::AgentsCommand;
