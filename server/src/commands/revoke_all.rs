use std::io::{IsTerminal, stdin};
use std::sync::Arc;

use clap::Args;

use crate::agent_auth::AgentService;
use crate::routing::App;

/// The arguments of `agents:revoke-all`.
#[derive(Clone, Debug, Args)]
pub struct RevokeAll {
    /// Go ahead: every agent must then register, and be claimed, again
    #[arg(long)]
    force: bool,
}

impl RevokeAll {
    pub(super) async fn run(
        self,
        app: impl Future<Output = Result<App, String>>,
    ) -> Result<(), String> {
        if !self.force {
            return Err(
                "This revokes every agent account and cannot be undone. Add --force to go ahead."
                    .into(),
            );
        }
        let app = app.await?;
        let agents = agent_auth(&app, "agents:revoke-all")?;
        let environment = &agents.site.environment;
        if !environment.is_development() {
            confirm(environment.name())?;
        }
        let revoked = agents.revoke_all().await;
        let revoked = revoked
            .map_err(|error| format!("It stopped partway: {error}. Run it again to finish."))?;
        println!("agent registrations revoked, with their tokens: {revoked}");
        Ok(())
    }
}

pub(super) fn agent_auth<'a>(app: &'a App, command: &str) -> Result<&'a Arc<AgentService>, String> {
    let service = app.runtime().services.get();
    service.ok_or_else(|| format!("{command} needs AgentsConfig::agent_auth."))
}

fn confirm(environment: &str) -> Result<(), String> {
    if !stdin().is_terminal() {
        return Err(format!(
            "Nothing was revoked. In {environment}, run this at a terminal, where it asks you to confirm."
        ));
    }
    eprint!("Type {environment} to revoke every agent account there: ");
    match stdin().lines().next() {
        Some(Ok(typed)) if typed.trim().eq_ignore_ascii_case(environment) => Ok(()),
        _ => Err("Nothing was revoked.".into()),
    }
}
