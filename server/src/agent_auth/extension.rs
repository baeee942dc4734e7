//! Where agent accounts plug into the OAuth server.

use async_trait::async_trait;
use serde_json::{Map, Value};

use super::service::{AgentService, promptly};
use super::store::{Record, registrations};
use super::tokens::{CLAIM_GRANT, EXCHANGE_GRANT};
use crate::account::Account;
use crate::db::DatabaseError;
use crate::oauth::{
    AgentAccount, ClientRequest, Extension, OAuthError, PruneReport, Timestamp, opaque,
};
use crate::refusal::Refusal;

#[async_trait]
impl Extension for AgentService {
    fn grant_types(&self) -> &[&'static str] {
        &[EXCHANGE_GRANT, CLAIM_GRANT]
    }

    fn describe(&self, metadata: &mut Map<String, Value>) {
        metadata.extend(
            self.metadata()
                .map(|(name, value)| (name.to_owned(), value)),
        );
    }

    async fn grant(&self, grant_type: &str, request: &ClientRequest) -> Result<Value, OAuthError> {
        match grant_type {
            CLAIM_GRANT => promptly(self.poll(&request.params)).await,
            _ => promptly(self.exchange(&request.params)).await,
        }
    }

    async fn revoke(&self, token: &str, _: &ClientRequest) -> Result<bool, OAuthError> {
        Ok(self.revoke_token(token).await?)
    }

    async fn prune(&self, report: &mut PruneReport) -> Result<(), DatabaseError> {
        self.maintain(report).await
    }

    /// Lists the agents of a provider that is off the trust list too: they would work again if it came back.
    async fn agent_accounts(&self, user: &Account) -> Result<Vec<AgentAccount>, Refusal> {
        let db = self.database().await?;
        let records =
            registrations::of_user(db, user.id(), &opaque::epoch(user), self.now()).await?;
        let describe = |record: Record| {
            Some(AgentAccount {
                registration_type: record.kind.as_str().to_owned(),
                provider: self.provider_name(&record),
                scopes: self.scopes(&record),
                claimed_at: Timestamp::from_unix_ms(record.owner?.claimed_at),
                id: record.id,
            })
        };
        Ok(records.into_iter().filter_map(describe).collect())
    }

    async fn revoke_agent_account(&self, user: &Account, id: &str) -> Result<bool, Refusal> {
        Ok(self.revoke_owned(id, user.id(), "user").await?)
    }
}
