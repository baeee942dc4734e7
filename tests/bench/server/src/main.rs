//! Serves one contender on one thread, on a free loopback port that it prints.

mod bare;
mod note;
mod ours;
mod tuned_rmcp;

use axum::BoxError;
use axum::serve::ListenerExt;
use clap::{Parser, ValueEnum};
use suprnova_agents::ToolCaller;
use tokio::net::TcpListener;

#[derive(Parser)]
struct Arguments {
    contender: Contender,
    /// How many tools to serve
    #[arg(long, default_value_t = 50)]
    tools: usize,
    /// Check tokens in the database at this URL
    #[arg(long)]
    database: Option<String>,
    /// Keep the default budgets, for a load from many addresses
    #[arg(long)]
    default_limits: bool,
}

#[derive(Clone, ValueEnum)]
enum Contender {
    Ours,
    OursStdio,
    Rmcp,
    Bare,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), BoxError> {
    let Arguments {
        contender,
        tools,
        database,
        default_limits,
    } = Arguments::parse();
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let ready = || eprintln!("Listening on {url}");
    let others = match contender {
        Contender::Bare => bare::app(),
        Contender::Rmcp => tuned_rmcp::app(tools, database.as_deref()).await?,
        Contender::Ours | Contender::OursStdio => {
            let app = ours::app(&url, tools, database.as_deref(), default_limits).await?;
            ready();
            return Ok(match contender {
                Contender::Ours => axum::serve(listener, app).await?,
                _ => app.serve_stdio(ToolCaller::guest()).await?,
            });
        }
    };
    ready();
    Ok(axum::serve(listener, others).await?)
}
