//! An app with agent accounts in a process of its own, for tests that kill it, run its commands or
//! give it settings by the environment. It tells on stdout what its listeners are doing.

use std::env::var;
use std::process::ExitCode;
use std::time::Duration;

use axum::BoxError;
use axum::http::request::Parts;
use clap::Parser;
use suprnova_agents::routing::get;
use suprnova_agents::{
    Account, AgentAuditEvent, AgentAuth, AgentClaimed, AgentsCommand, AgentsConfig, App, BootError,
    Clock, Host, HostError, OAuthServer, Router, tool,
};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Option<AgentsCommand>,
}

/// Every browser is signed in as the one user.
struct Ann;

impl Host for Ann {
    async fn viewer(&self, _: &mut Parts) -> Result<Option<Account>, HostError> {
        self.account("ann").await
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        Ok(Some(
            Account::new(id, "epoch").with_verified_email("ann@example.com"),
        ))
    }
}

#[tool(name = "greet", description = "Say hello.", callers = [agent])]
async fn greet() -> &'static str {
    "hello"
}

/// This runs after a claim's commit, and before anything is done to deliver its event.
fn on_audit(event: &AgentAuditEvent) {
    if event.name == "claim.confirmed" && var("FAULT").as_deref() == Ok("stall after the commit") {
        println!("stalled");
        std::thread::sleep(Duration::from_secs(600));
    }
}

async fn on_claimed(event: AgentClaimed) -> Result<(), BoxError> {
    match var("FAULT").as_deref() {
        Ok("stall in the listener") => {
            println!("stalled");
            std::future::pending().await
        }
        Ok("fail in the listener") => Err("the notes table is locked".into()),
        _ => {
            println!(
                "heard {} {} {}",
                event.event_id, event.registration_id, event.user_id
            );
            Ok(())
        }
    }
}

async fn app() -> Result<App, BootError> {
    let clock = Clock::new();
    let ahead = var("SECONDS_AHEAD")
        .ok()
        .and_then(|seconds| seconds.parse().ok());
    clock.advance(Duration::from_secs(ahead.unwrap_or(0)));
    let config = AgentsConfig::new()
        .host(Ann)
        .clock(clock)
        .oauth_server(OAuthServer::new())
        .agent_auth(AgentAuth::new().on_audit(on_audit).on_claimed(on_claimed));
    Ok(Router::new()
        .route("/greet", get(greet))
        .try_agents(config)?
        .finish())
}

#[tokio::main]
async fn main() -> Result<ExitCode, BoxError> {
    if let Some(command) = Arguments::parse().command {
        return Ok(command.run(app()).await);
    }
    let (app, listener) = (
        app().await?,
        tokio::net::TcpListener::bind("127.0.0.1:0").await?,
    );
    println!("listening http://{}", listener.local_addr()?);
    axum::serve(listener, app).await?;
    Ok(ExitCode::SUCCESS)
}
