//! Finds the user of a verified ID-JAG: by an earlier delegation, else by a verified email or
//! phone and a claim, else by provisioning.

use std::net::IpAddr;

use serde_json::{Value, json};

use crate::agent_auth::claim::read_email;
use crate::agent_auth::error::{AgentError, merged};
use crate::agent_auth::request::AgentRequest;
use crate::agent_auth::service::AgentService;
use crate::agent_auth::service::names;
use crate::agent_auth::store::registrations::{self, Extras};
use crate::agent_auth::store::{Owner, Record, claims, endings, replays};
use crate::agent_auth::{AssertedUser, IdentityType};
use crate::db::Transaction;
use crate::host::HostError;
use crate::oauth::opaque;
use crate::refusal::Refusal;

const KIND: IdentityType = IdentityType::IdentityAssertion;

impl AgentService {
    pub(in crate::agent_auth) async fn register_with_id_jag(
        &self,
        request: &AgentRequest,
    ) -> Result<Value, AgentError> {
        let jag = self.verify_id_jag(request).await?;
        // After the signature, so that forgeries cannot use up the providers' budget.
        self.spend_registration(KIND, request.address).await?;
        // Before the app is asked anything, so that a replay cannot provision a second user.
        if !replays::first_use(self.database().await?, &jag.replay_digest, jag.useless_at).await? {
            return Err(AgentError::invalid(
                "This ID-JAG's jti has been used. Get a new ID-JAG from the provider.",
            ));
        }
        let (user, address) = (&jag.user, request.address);
        if let Some(record) = self.earlier_delegation(user).await? {
            return self.admit(&record);
        }
        match self.email_to_confirm(user).await? {
            Some(email) => self.ask_for_claim(user, email, address).await,
            None => self.provision(user, address).await,
        }
    }

    /// The delegation that a user confirmed, if it still holds. One that does not is ended.
    async fn earlier_delegation(&self, user: &AssertedUser) -> Result<Option<Record>, AgentError> {
        let db = self.database().await?;
        let Some(record) = registrations::by_delegation(db, &user.issuer, &user.subject).await?
        else {
            return Ok(None);
        };
        let holds = record.owner.is_some() && self.owner_stands_by(&record).await?;
        Ok(holds.then_some(record))
    }

    /// The address that must confirm the claim, or `None` if no user matches.
    async fn email_to_confirm(&self, user: &AssertedUser) -> Result<Option<String>, AgentError> {
        let Some(host) = &self.site.host else {
            return Err(HostError::cannot_find("email").into());
        };
        // An account that has not verified the address matches too. It is not provisioned again,
        // and the claim page waits until it has.
        if let Some(email) = &user.email
            && !host.find("email", email).await?.is_empty()
        {
            return Ok(Some(email.clone()));
        }
        let Some(phone) = &user.phone else {
            return Ok(None);
        };
        let mut found = host.find("phone", phone).await?;
        found.retain(|account| account.verified_phone().is_some());
        let email = found
            .first()
            .and_then(|account| read_email(account.verified_email()?));
        match found.as_slice() {
            [] => Ok(None),
            [_] if email.is_some() => Ok(email),
            _ => Err(AgentError::invalid(
                "The phone number does not lead to one account with a verified email, which a claim needs. Send an ID-JAG with the account's email.",
            )),
        }
    }

    async fn ask_for_claim(
        &self,
        user: &AssertedUser,
        email: String,
        address: Option<IpAddr>,
    ) -> Result<Value, AgentError> {
        let claim_token = opaque::secret("clm_");
        let claim_digest = opaque::digest(&claim_token);
        let mut record = self.new_delegation(user);
        let (mut transaction, existing) = self.lock_delegation(user).await?;
        let is_new = existing.is_none();
        match existing {
            Some(claimed) if claimed.owner.is_some() => return self.admit(&claimed),
            Some(waiting) => {
                record = Record {
                    claim_expires_at: record.claim_expires_at,
                    ..waiting
                };
                if !claims::reopen(
                    &mut transaction,
                    &record.id,
                    &claim_digest,
                    record.claim_expires_at,
                )
                .await?
                {
                    return Err(AgentError::invalid(
                        "This user's registration has just changed. Send a new ID-JAG.",
                    ));
                }
            }
            None => {
                let extras = Extras {
                    subject: Some(&user.subject),
                    claim_digest: Some(&claim_digest),
                };
                registrations::insert(&mut transaction, &record, extras, self.now()).await?;
            }
        }
        let ceremony = self
            .start_ceremony(&mut transaction, &record.id, email, record.claim_expires_at)
            .await?;
        transaction.commit().await?;
        if is_new {
            self.audit_registration(&record, Some(&user.subject), address);
        }
        let text = "The user has an account here, and must confirm once. Give them claim.verification_uri and claim.user_code, then poll the token endpoint with claim_token.";
        let claim = json!({ "claim": self.announce(&record.id, &ceremony) });
        let members = merged([self.claim_handles(&record, &claim_token), claim]);
        Err(AgentError::challenge("interaction_required", text, members))
    }

    async fn provision(
        &self,
        user: &AssertedUser,
        address: Option<IpAddr>,
    ) -> Result<Value, AgentError> {
        let account = match &self.config.provision {
            Some(create) => create(user.clone()).await,
            None => Ok(None),
        };
        let account = account.map_err(|cause| Refusal::from(HostError::new(cause)))?.ok_or_else(|| {
            AgentError::invalid("No account here matches this ID-JAG, and none was made. Ask the user to sign up first.")
        })?;
        let mut record = self.new_delegation(user);
        record.email = account.verified_email().map(str::to_lowercase);
        record.owner = Some(Owner::new(&account, self.now()));
        record.expires_at = Some(record.lifetime_if_claimed(record.claim_expires_at));

        let (mut transaction, existing) = self.lock_delegation(user).await?;
        if let Some(claimed) = existing.filter(|record| record.owner.is_some()) {
            return self.admit(&claimed);
        }
        let replaced =
            endings::end_delegation(&mut transaction, &user.issuer, &user.subject, self.now())
                .await?;
        let extras = Extras {
            subject: Some(&user.subject),
            claim_digest: None,
        };
        registrations::insert(&mut transaction, &record, extras, self.now()).await?;
        transaction.commit().await?;
        self.audit_revocations(replaced, "replaced");
        self.audit_registration(&record, Some(&user.subject), address);
        self.admit(&record)
    }

    /// Makes requests for one provider's user take turns, and reads their registration afresh.
    async fn lock_delegation(
        &self,
        user: &AssertedUser,
    ) -> Result<(Transaction, Option<Record>), AgentError> {
        let mut transaction = self.database().await?.begin().await?;
        transaction
            .lock(&format!("delegation {} {}", user.issuer, user.subject))
            .await?;
        let record =
            registrations::by_delegation(&mut transaction, &user.issuer, &user.subject).await?;
        Ok((transaction, record))
    }

    fn new_delegation(&self, user: &AssertedUser) -> Record {
        Record {
            issuer: Some(user.issuer.clone()),
            ..self.new_record(KIND)
        }
    }

    fn admit(&self, record: &Record) -> Result<Value, AgentError> {
        let expires_at = self.site.clock.after(self.config.assertion_lifetime);
        let registration = json!({
            "registration_id": record.id,
            "registration_type": record.kind,
            "scopes": names(&self.scopes(record)),
        });
        Ok(merged([
            registration,
            self.issue_assertion(record, expires_at)?,
        ]))
    }
}
