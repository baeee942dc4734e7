//! Serves this library on one thread.

mod app;
mod note;
#[cfg(feature = "sign-in")]
mod sign_in;

use std::process::ExitCode;

use axum::BoxError;
use clap::Parser;
use suprnova_agents::ToolCaller;

#[derive(Parser)]
struct Arguments {
    /// How many tools to serve
    #[arg(long, default_value_t = 50)]
    tools: usize,
    /// Keep the default budgets, for a load from many addresses
    #[arg(long)]
    default_limits: bool,
    /// Serve on stdin and stdout
    #[arg(long)]
    stdio: bool,
    #[cfg(feature = "sign-in")]
    #[command(flatten)]
    sign_in: sign_in::SignIn,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode, BoxError> {
    let arguments = Arguments::parse();
    let (listener, url) = suprnova_bench::listen().await?;
    #[cfg(feature = "sign-in")]
    if let Some(command) = arguments.sign_in.command.clone() {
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
