use std::fmt::Display;
use std::process::ExitCode;

use clap::Subcommand;

use super::generate_types::GenerateTypes;
#[cfg(feature = "agent-auth")]
use super::key::Key;
use super::list::List;
#[cfg(any(feature = "oauth", feature = "live"))]
use super::prune::Prune;
#[cfg(feature = "agent-auth")]
use super::revoke_all::RevokeAll;
use super::stdio::Stdio;
use crate::routing::App;

/// The commands that operate an app's agents. Use it as a `#[command(subcommand)]`, or
/// `#[command(flatten)]` it into the app's own.
#[derive(Clone, Debug, Subcommand)]
#[non_exhaustive]
pub enum AgentsCommand {
    /// Print a new signing key for agent accounts, ready for .env
    #[cfg(feature = "agent-auth")]
    #[command(name = "agents:key")]
    Key(Key),
    /// List each tool with its route, callers, scopes and surfaces
    #[command(name = "agents:list")]
    List(List),
    /// Run the maintenance pass once: delete what can no longer be used
    #[cfg(any(feature = "oauth", feature = "live"))]
    #[command(name = "agents:prune")]
    Prune(Prune),
    /// Revoke every agent account and its tokens, as after a leaked key
    #[cfg(feature = "agent-auth")]
    #[command(name = "agents:revoke-all")]
    RevokeAll(RevokeAll),
    /// Serve the tools to one MCP client on stdin and stdout
    #[command(name = "agents:stdio")]
    Stdio(Stdio),
    /// Write the schemas and TypeScript types of every tool input
    GenerateTypes(GenerateTypes),
}

impl AgentsCommand {
    /// Runs the command, and prints its failure if it has one.
    ///
    /// `app` is the future that builds the app. Only the commands that need the app await it.
    pub async fn run<E: Display>(self, app: impl Future<Output = Result<App, E>>) -> ExitCode {
        let app = async { app.await.map_err(|error| format!("{error:#}")) };
        match self.try_run(app).await {
            Ok(()) => ExitCode::SUCCESS,
            Err(message) => {
                eprintln!("{message}");
                ExitCode::FAILURE
            }
        }
    }

    async fn try_run(self, app: impl Future<Output = Result<App, String>>) -> Result<(), String> {
        match self {
            #[cfg(feature = "agent-auth")]
            Self::Key(command) => command.run(),
            Self::List(command) => command.run(&app.await?),
            #[cfg(any(feature = "oauth", feature = "live"))]
            Self::Prune(command) => command.run(&app.await?).await,
            #[cfg(feature = "agent-auth")]
            Self::RevokeAll(command) => command.run(app).await,
            Self::Stdio(command) => command.run(app).await,
            Self::GenerateTypes(command) => command.run(),
        }
    }
}
