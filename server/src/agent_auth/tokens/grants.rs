//! The two grants that agent accounts add to the token endpoint.

use serde_json::{Value, json};

use crate::agent_auth::claim::POLL_INTERVAL;
use crate::agent_auth::error::merged;
use crate::agent_auth::secrets::ACCESS_TOKEN_PREFIX;
use crate::agent_auth::service::AgentService;
use crate::agent_auth::store::tokens::{self, Token};
use crate::agent_auth::store::{Record, claims, registrations};
use crate::budget::Subject;
use crate::db::Transaction;
use crate::oauth::{OAuthError, Params, opaque, resource, scopes};

pub(crate) const EXCHANGE_GRANT: &str = "urn:ietf:params:oauth:grant-type:jwt-bearer";
pub(crate) const CLAIM_GRANT: &str = "urn:workos:agent-auth:grant-type:claim";

/// Polls sent on time can arrive closer together.
const POLL_JITTER_MS: i64 = 1000;

impl AgentService {
    /// Trades an identity assertion for an access token (RFC 7523 2.1). There is no refresh token.
    pub(in crate::agent_auth) async fn exchange(
        &self,
        params: &Params,
    ) -> Result<Value, OAuthError> {
        let record = self
            .read_assertion(params.require("assertion")?.trim())
            .await?;
        let token = self.token_for(&record, params)?;
        self.agent_budget.spend(Subject::Agent(&record.id)).await?;
        if !self.owner_stands_by(&record).await? {
            return Err(OAuthError::invalid_grant(
                "The user has ended this agent's access. Register again.",
            ));
        }
        self.issue(self.database().await?.begin().await?, &record, &token)
            .await
    }

    /// Tells an agent how its claim stands, and trades the claim token once a user has confirmed.
    pub(in crate::agent_auth) async fn poll(&self, params: &Params) -> Result<Value, OAuthError> {
        let ended = || {
            OAuthError::new(
                "expired_token",
                "This claim_token is unknown, spent or expired. Register again.",
            )
        };
        let digest = opaque::digest(params.require("claim_token")?.trim());
        let db = self.database().await?;
        let record = registrations::by_claim(db, &digest).await?;
        let record =
            record.filter(|record| self.is_live(record) && record.claim_expires_at > self.now());
        let mut record = record.ok_or_else(ended)?;
        if record.owner.is_none() {
            return Err(self.still_waiting(&record).await?);
        }
        if !self.owner_stands_by(&record).await? {
            return Err(ended());
        }
        let assertion_expires_at = self.site.clock.after(self.config.assertion_lifetime);
        let lasts_until = record.lifetime_if_claimed(assertion_expires_at);
        record.expires_at = Some(lasts_until);
        let token = self.token_for(&record, params)?;
        let mut transaction = db.begin().await?;
        if !claims::collect(&mut transaction, &digest, lasts_until).await? {
            return Err(ended());
        }
        let access = self.issue(transaction, &record, &token).await?;
        Ok(merged([
            access,
            self.issue_assertion(&record, assertion_expires_at)?,
        ]))
    }

    async fn still_waiting(&self, record: &Record) -> Result<OAuthError, OAuthError> {
        let claim_url = self.site.url.join(&self.paths.claim);
        if self.code_has_ended(record) {
            let text = format!(
                "The code has expired, or was entered wrongly too often. Get a new one from {claim_url}."
            );
            return Ok(OAuthError::new("expired_token", text));
        }
        let now = self.now();
        let not_since = now - POLL_INTERVAL * 1000 + POLL_JITTER_MS;
        // The record spares a write for all but the polls that are on time.
        let on_time = record.polled_at <= not_since
            && claims::note_poll(self.database().await?, &record.id, now, not_since).await?;
        let (code, text) = match record.code_expires_at {
            _ if !on_time => (
                "slow_down",
                format!("Wait {POLL_INTERVAL} more seconds between polls."),
            ),
            Some(_) => (
                "authorization_pending",
                format!(
                    "The user has not entered the code yet. Poll again in {POLL_INTERVAL} seconds."
                ),
            ),
            None => (
                "authorization_pending",
                format!("No claim has been started. Ask for a code at {claim_url}."),
            ),
        };
        Ok(OAuthError::new(code, text))
    }

    /// What the request asks for. Nothing is spent yet, so a wrong `resource` or `scope` costs nothing.
    fn token_for(&self, record: &Record, params: &Params) -> Result<Token, OAuthError> {
        let held = scopes::join(&self.scopes(record));
        let scopes = scopes::narrowed(params.get("scope")?, &held).map_err(|_| {
            OAuthError::new("invalid_scope", "scope names one that this agent does not hold. Leave it out to get all that it does.")
        })?;
        let expires_at = self.site.clock.after(self.access_token_lifetime);
        Ok(Token {
            user_id: record.user_id().map(str::to_owned),
            resource: resource::target(params, &self.site.resources)?.to_owned(),
            scopes,
            expires_at: expires_at.min(record.expires_at.unwrap_or_default()),
        })
    }

    async fn issue(
        &self,
        mut transaction: Transaction,
        record: &Record,
        token: &Token,
    ) -> Result<Value, OAuthError> {
        let secret = opaque::secret(ACCESS_TOKEN_PREFIX);
        tokens::insert(
            &mut transaction,
            &opaque::digest(&secret),
            &record.id,
            token,
            self.now(),
        )
        .await?;
        transaction.commit().await?;
        self.audit(
            "token.issued",
            &record.id,
            &[
                ("user_id", record.user_id()),
                ("scope", Some(&token.scopes)),
            ],
        );
        Ok(json!({
            "access_token": secret,
            "token_type": "Bearer",
            "expires_in": self.seconds_until(token.expires_at),
            "scope": token.scopes,
        }))
    }
}
