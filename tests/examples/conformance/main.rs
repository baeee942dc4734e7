//! Serves the tools that the MCP conformance suite and the client tests call.
//!
//! `cargo run --example conformance -- 3001` listens on that port, and
//! `cargo run --example conformance -- agents:stdio` talks on stdin and stdout.

mod content;
mod long_calls;
mod questions;
mod schemas;

use std::error::Error;
use std::process::ExitCode;

use clap::Parser;
use suprnova_agents::{AgentsCommand, AgentsConfig, App, BootError, CallLimit, Router};
use tokio::net::TcpListener;

#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The port to listen on. With 0 the system picks one
    #[arg(default_value_t = 3001)]
    port: u16,
    #[command(subcommand)]
    command: Option<AgentsCommand>,
}

async fn app() -> Result<App, BootError> {
    // The suite makes all of its calls as one guest, within seconds.
    let plenty = CallLimit::per_minute(100_000);
    let config = AgentsConfig::new()
        .app_name("Conformance")
        .app_env("local")
        .address_limit(plenty)
        .request_limit(plenty);
    let routes = Router::new()
        .merge(content::routes())
        .merge(schemas::routes())
        .merge(questions::routes())
        .merge(long_calls::routes());
    Ok(routes.try_agents(config)?.finish())
}

#[tokio::main]
async fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments = Arguments::parse();
    if let Some(command) = arguments.command {
        return Ok(command.run(app()).await);
    }
    let listener = TcpListener::bind(("127.0.0.1", arguments.port)).await?;
    let app = app().await?;
    println!("Listening on http://{}", listener.local_addr()?);
    axum::serve(listener, app).await?;
    Ok(ExitCode::SUCCESS)
}
