//! The options of an app that signs its users in.

use axum::BoxError;
use suprnova_agents::{AgentsCommand, AgentsConfig, Database, OAuthServer, OutsideIssuer};

use crate::app::AMPLE;

#[derive(clap::Args)]
pub(crate) struct SignIn {
    /// Issue and check tokens in the database at this URL
    #[arg(long)]
    database: Option<String>,
    /// Accept the tokens of this issuer, whose keys are at /keys
    #[arg(long)]
    issuer: Option<String>,
    #[command(subcommand)]
    pub(crate) command: Option<AgentsCommand>,
}

impl SignIn {
    pub(crate) async fn add_to(&self, mut config: AgentsConfig) -> Result<AgentsConfig, BoxError> {
        if let Some(url) = &self.database {
            let server = OAuthServer::new().connection(Database::connect(url).await?);
            config = config.oauth_server(server.registration_limit(AMPLE).user_limit(AMPLE));
        }
        if let Some(url) = &self.issuer {
            config = config.resolver(OutsideIssuer::new(url, format!("{url}/keys"))?);
        }
        Ok(config)
    }
}
