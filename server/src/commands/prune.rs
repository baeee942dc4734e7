use std::sync::Arc;

use clap::Args;

use crate::oauth::AuthorizationServer;
use crate::routing::App;

/// The arguments of `agents:prune`.
#[derive(Clone, Debug, Args)]
pub struct Prune {}

impl Prune {
    pub(super) async fn run(self, app: &App) -> Result<(), String> {
        let server: Option<&Arc<AuthorizationServer>> = app.runtime().services.get();
        let server =
            server.ok_or("There is nothing to prune without AgentsConfig::oauth_server.")?;
        let report = server.prune().await;
        print!(
            "{}",
            report.map_err(|error| format!("The pass failed: {error}."))?
        );
        Ok(())
    }
}
