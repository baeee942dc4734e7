use std::sync::Arc;

use clap::Args;

use crate::oauth::AuthorizationServer;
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
        let server: Option<&Arc<AuthorizationServer>> = app.runtime().services.get();
        let server =
            server.ok_or("There is nothing to prune without AgentsConfig::oauth_server.")?;
        #[cfg(feature = "agent-auth")]
        if self.retry_failed {
            let agents = super::revoke_all::agent_auth(app, "--retry-failed")?;
            let events = agents.retry_failed_events().await;
            let events = events.map_err(|error| format!("The retry failed: {error}."))?;
            println!("failed claim events put back: {events}");
        }
        let report = server.prune().await;
        print!(
            "{}",
            report.map_err(|error| format!("The pass failed: {error}."))?
        );
        Ok(())
    }
}
