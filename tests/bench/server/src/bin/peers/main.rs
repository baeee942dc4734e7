//! Serves one alternative on one thread.

mod bare;
mod tuned_rmcp;

use axum::BoxError;
use clap::Parser;

#[derive(Parser)]
enum Peer {
    Bare,
    Rmcp {
        /// Check tokens in the database at this URL
        #[arg(long)]
        database: Option<String>,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), BoxError> {
    let app = match Peer::parse() {
        Peer::Bare => bare::app(),
        Peer::Rmcp { database } => tuned_rmcp::app(50, database.as_deref()).await?,
    };
    let (listener, url) = suprnova_bench::listen().await?;
    eprintln!("Listening on {url}");
    Ok(axum::serve(listener, app).await?)
}
