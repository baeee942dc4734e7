//! The state that every part of agent auth shares, and the rules on who holds what.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::keys::KeyRing;
use super::store::{Owner, Record};
use super::trust::TrustList;
use super::{AgentAuth, IdentityType};
use crate::account::Account;
use crate::budget::Budget;
use crate::db::{Database, DatabaseError, Store};
use crate::host::HostError;
use crate::oauth::{Page, grantor};
use crate::refusal::Refusal;
use crate::scope::Scope;
use crate::site::Site;

/// Above the waits for a key set and for the database, which name their own cause.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct AgentService {
    pub(super) config: AgentAuth,
    pub(crate) site: Arc<Site>,
    pub(crate) paths: Paths,
    pub(super) store: Store,
    pub(super) keys: KeyRing,
    pub(super) trust: TrustList,
    /// Per address, then per application.
    pub(super) registration_budgets: HashMap<IdentityType, [Budget; 2]>,
    /// For every request to the agent routes, by address.
    pub(super) request_budget: Budget,
    /// For what one registration may ask that writes a row: tokens and codes.
    pub(super) agent_budget: Budget,
    pub(super) access_token_lifetime: Duration,
}

/// The routes, relative to the app's public root.
pub(crate) struct Paths {
    pub(super) document: String,
    pub(super) identity: String,
    pub(crate) claim: String,
    pub(super) events: String,
    pub(crate) claim_page: Page,
    /// With the public prefix.
    pub(super) public_claim_page: String,
}

impl AgentService {
    pub(super) async fn database(&self) -> Result<&Database, DatabaseError> {
        self.store.database().await
    }

    pub(super) fn now(&self) -> i64 {
        self.site.clock.now_ms()
    }

    /// Rounded up, so that a new code's ten minutes read as 600.
    pub(super) fn seconds_until(&self, time: i64) -> u64 {
        u64::try_from(time.saturating_sub(self.now())).map_or(0, |ms| ms.div_ceil(1000))
    }

    pub(super) fn audit(
        &self,
        name: &'static str,
        id: &str,
        details: &[(&'static str, Option<&str>)],
    ) {
        self.config.audit.record(name, id, details);
    }

    pub(super) fn accepts(&self, kind: IdentityType) -> bool {
        self.config.enabled.contains(&kind)
    }

    /// A provider that is trusted no more cannot revoke its agents, so they end with the trust.
    pub(super) fn is_live(&self, record: &Record) -> bool {
        let trusted = record.issuer.is_none() || self.provider_name(record).is_some();
        trusted && record.expires_at.is_some_and(|expiry| expiry > self.now())
    }

    pub(super) fn provider_name(&self, record: &Record) -> Option<String> {
        Some(self.trust.find(record.issuer.as_deref()?)?.name.clone())
    }

    /// `None` if the user is gone, has changed their password or has signed out other devices.
    pub(super) async fn account_of(&self, owner: &Owner) -> Result<Option<Account>, HostError> {
        grantor(&self.site, &owner.user_id, &owner.epoch_digest).await
    }

    /// What a registration holds now.
    pub(super) fn scopes(&self, record: &Record) -> Vec<Scope> {
        match record.owner {
            Some(_) => self.post_claim_scopes(record),
            None => among(&self.config.pre_claim_scopes, &record.pre_claim_scopes),
        }
    }

    pub(super) fn post_claim_scopes(&self, record: &Record) -> Vec<Scope> {
        among(&self.config.post_claim_scopes, &record.post_claim_scopes)
    }
}

/// Gives up on work that calls the app's own code, which may hang.
pub(super) async fn promptly<T, E: From<Refusal>>(
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    match tokio::time::timeout(REQUEST_TIMEOUT, work).await {
        Ok(outcome) => outcome,
        Err(elapsed) => Err(Refusal::unavailable("the app's user store", elapsed).into()),
    }
}

pub(super) fn names(scopes: &[Scope]) -> Vec<&'static str> {
    scopes.iter().map(Scope::name).collect()
}

/// Those of `scopes` that `names` lists. So narrowing either takes effect, and widening one does not.
pub(super) fn among(scopes: &[Scope], names: &str) -> Vec<Scope> {
    let is_named = |scope: &Scope| names.split(' ').any(|name| name == scope.name());
    scopes.iter().copied().filter(is_named).collect()
}
