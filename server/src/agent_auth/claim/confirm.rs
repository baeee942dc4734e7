//! The user's half of a claim: reading it, and entering its code.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use crate::account::Account;
use crate::agent_auth::claim::{ClaimConfirmation, ClaimLookup, ClaimRefusal, PendingClaim};
use crate::agent_auth::service::AgentService;
use crate::agent_auth::store::{Owner, Record, claims, outbox, registrations, tokens};
use crate::agent_auth::{AgentClaimed, secrets};
use crate::db::DatabaseError;
use crate::oauth::opaque;
use crate::oauth::scopes;
use crate::refusal::Refusal;

/// How long the user waits for the listeners, so that the next page shows what they moved.
const DELIVERY_PATIENCE: Duration = Duration::from_secs(2);

impl AgentService {
    pub(crate) async fn pending_claim(
        &self,
        user: &Account,
        token: &str,
    ) -> Result<ClaimLookup, DatabaseError> {
        let record = match self.claim_for(user, token).await? {
            Ok(record) => record,
            Err(refusal) => return Ok(ClaimLookup::Refused(refusal)),
        };
        let past_issuers = registrations::past_issuers(self.database().await?, user.id()).await?;
        let expires_at = record.code_expires_at.unwrap_or_default();
        Ok(ClaimLookup::Pending(PendingClaim {
            registration_type: record.kind,
            provider: self.provider_name(&record),
            signed_in_as: user.verified_email().unwrap_or_default().to_owned(),
            scopes: self.post_claim_scopes(&record),
            expires_in_seconds: self.seconds_until(expires_at),
            attempts_remaining: self.tries_left(record.code_tries),
            first_time_account: past_issuers.is_empty(),
            first_time_provider: record.issuer.is_some() && !past_issuers.contains(&record.issuer),
            email: record.email.unwrap_or_default(),
        }))
    }

    pub(crate) async fn confirm_claim(
        self: &Arc<Self>,
        user: &Account,
        token: &str,
        typed_code: &str,
        address: Option<IpAddr>,
    ) -> Result<ClaimConfirmation, Refusal> {
        let record = match self.claim_for(user, token).await? {
            Ok(record) => record,
            Err(refusal) => return Ok(ClaimConfirmation::Refused(refusal)),
        };
        let (token, code) = (token.trim().to_owned(), secrets::read_code(typed_code));
        if code.is_empty() {
            let attempts_remaining = self.tries_left(record.code_tries);
            return Ok(ClaimConfirmation::WrongCode { attempts_remaining });
        }
        let (service, user) = (self.clone(), user.clone());
        // A task of its own, so that a closed tab cannot part the commit from its audit record.
        let settled =
            tokio::spawn(
                async move { service.settle(record, &user, &token, &code, address).await },
            );
        Ok(settled
            .await
            .map_err(|error| Refusal::unavailable("the claim", error))??)
    }

    /// The registration behind a link, if this user may claim it now.
    async fn claim_for(
        &self,
        user: &Account,
        token: &str,
    ) -> Result<Result<Record, ClaimRefusal>, DatabaseError> {
        let token = token.trim();
        if token.is_empty() {
            return Ok(Err(ClaimRefusal::Invalid));
        }
        let found =
            registrations::by_attempt(self.database().await?, &opaque::digest(token)).await?;
        let own_email = user.verified_email().and_then(super::read_email);
        Ok(match found {
            None => Err(ClaimRefusal::NotFound),
            // Before the claim's state, which another user must not learn.
            Some(record) if own_email.is_none() || record.email != own_email => {
                Err(ClaimRefusal::OtherAccount)
            }
            Some(record) if !self.is_live(&record) || self.code_has_ended(&record) => {
                Err(ClaimRefusal::Ended)
            }
            Some(record) => Ok(record),
        })
    }

    async fn settle(
        self: Arc<Self>,
        mut record: Record,
        user: &Account,
        token: &str,
        code: &str,
        client_address: Option<IpAddr>,
    ) -> Result<ClaimConfirmation, DatabaseError> {
        let (now, max_tries) = (self.now(), self.config.max_user_code_failures.into());
        let mut transaction = self.database().await?.begin().await?;
        let Some((code_digest, tries)) =
            claims::take_try(&mut transaction, &opaque::digest(token), max_tries, now).await?
        else {
            drop(transaction);
            // Another request has just confirmed the attempt, replaced it or used its last try.
            let refusal = self.claim_for(user, token).await?.err();
            return Ok(ClaimConfirmation::Refused(
                refusal.unwrap_or(ClaimRefusal::Ended),
            ));
        };
        if code_digest != secrets::code_digest(token, code) {
            transaction.commit().await?;
            return Ok(ClaimConfirmation::WrongCode {
                attempts_remaining: self.tries_left(tries),
            });
        }

        // The agent keeps no more than the page showed, even if the configuration widens again.
        record.post_claim_scopes = scopes::join(&self.post_claim_scopes(&record));
        // A claim in the window's last moments still leaves the agent time to poll.
        let to_collect = self.site.clock.after(self.config.user_code_lifetime);
        record.claim_expires_at = record.claim_expires_at.max(to_collect);
        record.expires_at = Some(record.lifetime_if_claimed(record.claim_expires_at));
        claims::bind(&mut transaction, &record, &Owner::new(user, now)).await?;
        let ended_tokens = tokens::delete_all(&mut transaction, &record.id).await?;
        let event = AgentClaimed {
            event_id: opaque::id("evt_"),
            registration_id: record.id.clone(),
            registration_type: record.kind,
            user_id: user.id().to_owned(),
            provider: self.provider_name(&record),
            client_address,
        };
        outbox::insert(&mut transaction, &event, now).await?;
        transaction.commit().await?;

        let address = client_address.map(|address| address.to_string());
        let details = [
            ("user_id", Some(user.id())),
            ("client_address", address.as_deref()),
        ];
        self.audit("claim.confirmed", &record.id, &details);
        if ended_tokens > 0 {
            self.audit("token.revoked", &record.id, &[("reason", Some("claimed"))]);
        }
        let delivery = tokio::spawn(async move { self.deliver_now(&event.event_id, now).await });
        let _ = tokio::time::timeout(DELIVERY_PATIENCE, delivery).await;
        Ok(ClaimConfirmation::Claimed {
            registration_id: record.id,
        })
    }

    fn tries_left(&self, used: i64) -> u32 {
        let used = u32::try_from(used).unwrap_or(u32::MAX);
        self.config.max_user_code_failures.saturating_sub(used)
    }

    /// False while no code has been asked for.
    pub(in crate::agent_auth) fn code_has_ended(&self, record: &Record) -> bool {
        let lapsed = record
            .code_expires_at
            .is_some_and(|expiry| expiry <= self.now());
        lapsed || self.tries_left(record.code_tries) == 0
    }
}
