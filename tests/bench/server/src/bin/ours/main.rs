//! Serves this library on one thread.

mod app;
mod note;

use std::process::ExitCode;

use axum::BoxError;
use clap::Parser;
use suprnova_agents::{AgentsCommand, ToolCaller};

#[derive(Parser)]
struct Arguments {
    /// How many tools to serve
    #[arg(long, default_value_t = 50)]
    tools: usize,
    /// Issue and check tokens in the database at this URL
    #[arg(long)]
    database: Option<String>,
    /// Accept the tokens of this issuer, whose keys are at /keys
    #[arg(long)]
    issuer: Option<String>,
    /// Keep the default budgets, for a load from many addresses
    #[arg(long)]
    default_limits: bool,
    /// Serve on stdin and stdout
    #[arg(long)]
    stdio: bool,
    #[command(subcommand)]
    command: Option<AgentsCommand>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode, BoxError> {
    let mut arguments = Arguments::parse();
    let (listener, url) = suprnova_bench::listen().await?;
    if let Some(command) = arguments.command.take() {
        return Ok(command.run(app::build(&url, &arguments)).await);
    }
    let app = app::build(&url, &arguments).await?;
    eprintln!("Listening on {url}");
    match arguments.stdio {
        true => app.serve_stdio(ToolCaller::guest()).await?,
        false => axum::serve(listener, app).await?,
    }
    Ok(ExitCode::SUCCESS)
}
