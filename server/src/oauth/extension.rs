//! What agent accounts add to the authorization server.

use async_trait::async_trait;
use serde::Serialize;
use serde_json::{Map, Value};

use super::error::OAuthError;
use super::prune::PruneReport;
use super::request::ClientRequest;
use super::timestamp::Timestamp;
use crate::account::Account;
use crate::db::DatabaseError;
use crate::refusal::Refusal;
use crate::scope::Scope;

/// An agent account that acts for a user.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AgentAccount {
    /// The registration's id, to revoke it with.
    pub id: String,
    /// `anonymous`, `service_auth` or `identity_assertion`.
    pub registration_type: String,
    /// The trust list's name for the provider that vouched for the agent.
    pub provider: Option<String>,
    /// What the agent may do.
    pub scopes: Vec<Scope>,
    /// When it became the user's.
    pub claimed_at: Timestamp,
}

/// Its grants and tokens involve no OAuth client, so it is asked before one is authenticated.
#[async_trait]
pub(crate) trait Extension: Send + Sync + 'static {
    /// The values of `grant_type` that go to [`grant`](Self::grant).
    fn grant_types(&self) -> &[&'static str];

    /// Adds to the server's metadata, or replaces members of it.
    fn describe(&self, metadata: &mut Map<String, Value>);

    /// The token endpoint's answer.
    async fn grant(&self, grant_type: &str, request: &ClientRequest) -> Result<Value, OAuthError>;

    /// Revokes `token` if it is one of the extension's, and says whether it is.
    async fn revoke(&self, token: &str, request: &ClientRequest) -> Result<bool, OAuthError>;

    /// Its share of the maintenance pass.
    async fn prune(&self, report: &mut PruneReport) -> Result<(), DatabaseError>;

    async fn agent_accounts(&self, user: &Account) -> Result<Vec<AgentAccount>, Refusal>;

    /// Whether `user` had such an agent.
    async fn revoke_agent_account(&self, user: &Account, id: &str) -> Result<bool, Refusal>;
}
