//! Serves the app, or runs one of its commands.

use std::process::ExitCode;

use notes::{Cli, agents, kits};

#[tokio::main]
async fn main() -> anyhow::Result<ExitCode> {
    let cli: Cli = Cli::read()?;
    cli.run(kits::chosen(), agents::config).await
}
