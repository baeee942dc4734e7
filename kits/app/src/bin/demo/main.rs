//! The demo: the same app in any kit, with a user and a token ready. `scripts/demo` runs it.

mod seed;

use std::process::ExitCode;

use anyhow::Context;
use notes::agents::{self, scope};
use notes::{AppState, Cli, kits, random_token};
use suprnova_agents::{AgentAuth, IdentityType, SigningKey, TrustedIssuer};

#[derive(clap::Args)]
struct Options {
    /// The front end.
    #[arg(long, value_enum, default_value = "react")]
    kit: Kit,
}

#[derive(Clone, clap::ValueEnum)]
enum Kit {
    React,
    Vue,
    Svelte,
    Html,
    Wasm,
    Live,
    Api,
}

#[tokio::main]
async fn main() -> anyhow::Result<ExitCode> {
    let cli = Cli::<Options>::read()?;
    let frontend = match cli.extra.kit {
        Kit::React | Kit::Vue | Kit::Svelte => kits::inertia::frontend(),
        Kit::Html => kits::html::frontend(),
        Kit::Wasm => kits::wasm::frontend(),
        Kit::Live => kits::live::frontend(),
        Kit::Api => kits::api::frontend(),
    };
    let serving = cli.command.is_none();
    cli.run(frontend, async |state| {
        let accounts = agent_accounts(state).await?;
        let mut config = agents::config_with(state, accounts).await?;
        if seed::given("APP_KEY").is_none() {
            config = config.app_key(seed::kept(state, "APP_KEY", random_token()).await?);
        }
        if !serving {
            return Ok(config);
        }
        Ok(config.resolver(seed::user_and_token(state).await?))
    })
    .await
}

/// Unlike a real app, the demo lets an agent keep notes before anyone claims it.
async fn agent_accounts(state: &AppState) -> anyhow::Result<AgentAuth> {
    let scopes = [scope::NOTES_READ, scope::NOTES_WRITE];
    let mut accounts = agents::accounts(state).pre_claim_scopes(scopes);
    if seed::given("AGENT_AUTH_PRIVATE_KEY").is_none() {
        let fresh = SigningKey::generate();
        let key = seed::kept(
            state,
            "agent key",
            format!("{} {}", fresh.id(), fresh.pem()),
        )
        .await?;
        let (id, pem) = key.split_once(' ').context("the stored key is damaged")?;
        accounts = accounts.signing_key(id, pem);
    }
    if let Some(issuer) = seed::given("DEMO_AGENT_PROVIDER") {
        let keys = format!("{}/.well-known/jwks.json", issuer.trim_end_matches('/'));
        let provider = TrustedIssuer::new(issuer, keys, "Demo provider");
        accounts = accounts
            .enable(IdentityType::IdentityAssertion)
            .trust(provider);
    }
    Ok(accounts)
}
