use std::sync::Arc;

use clap::Args;

use crate::routing::App;

/// The arguments of `agents:prune`.
#[derive(Clone, Debug, Args)]
pub struct Prune {
    /// First put back the claim events that used up their attempts
    #[cfg(feature = "agent-auth")]
    #[arg(long)]
    retry_failed: bool,
}

impl Prune {
    pub(super) async fn run(self, app: &App) -> Result<(), String> {
        #[cfg(feature = "agent-auth")]
        if self.retry_failed {
            let agents = super::revoke_all::agent_auth(app, "--retry-failed")?;
            let events = agents.retry_failed_events().await;
            let events = events.map_err(|error| format!("The retry failed: {error}."))?;
            println!("failed claim events put back: {events}");
        }
        let failed = |error| format!("The pass failed: {error}.");
        let services = &app.runtime().services;
        let mut pruned = false;
        #[cfg(feature = "oauth")]
        if let Some(server) = services.get::<Arc<crate::oauth::AuthorizationServer>>() {
            print!("{}", server.prune().await.map_err(failed)?);
            pruned = true;
        }
        #[cfg(feature = "live")]
        if let Some(live) = services.get::<Arc<crate::live::Service>>() {
            println!(
                "lapsed Live components deleted: {}",
                live.prune().await.map_err(failed)?
            );
            pruned = true;
        }
        let nothing =
            "There is nothing to prune without AgentsConfig::oauth_server or a Live component.";
        pruned.then_some(()).ok_or_else(|| nothing.into())
    }
}
