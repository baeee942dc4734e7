//! `POST /agent/identity`.

use std::net::IpAddr;

use axum::http::StatusCode;
use serde_json::{Value, json};

use crate::agent_auth::IdentityType;
use crate::agent_auth::claim::read_email;
use crate::agent_auth::error::{AgentError, merged};
use crate::agent_auth::request::AgentRequest;
use crate::agent_auth::service::AgentService;
use crate::agent_auth::service::names;
use crate::agent_auth::store::Record;
use crate::agent_auth::store::registrations::{self, Extras};
use crate::budget::Subject;
use crate::oauth::Timestamp;
use crate::oauth::opaque;
use crate::oauth::scopes;

impl AgentService {
    pub(in crate::agent_auth) async fn register(
        &self,
        request: &AgentRequest,
    ) -> Result<Value, AgentError> {
        let kind = request.fields.text("type")?.and_then(IdentityType::named);
        let kind = kind.ok_or_else(|| AgentError::invalid(self.types_on_offer()))?;
        if !self.accepts(kind) {
            let code = match kind {
                IdentityType::Anonymous => "anonymous_not_enabled",
                IdentityType::ServiceAuth => "service_auth_not_enabled",
                IdentityType::IdentityAssertion => "issuer_not_enabled",
            };
            let text = format!(
                "{} is turned off here. {}",
                kind.as_str(),
                self.types_on_offer()
            );
            return Err(AgentError::new(StatusCode::BAD_REQUEST, code, text));
        }
        match kind {
            IdentityType::Anonymous => self.register_anonymous(request).await,
            IdentityType::ServiceAuth => self.register_for_email(request).await,
            IdentityType::IdentityAssertion => self.register_with_id_jag(request).await,
        }
    }

    async fn register_anonymous(&self, request: &AgentRequest) -> Result<Value, AgentError> {
        self.spend_registration(IdentityType::Anonymous, request.address)
            .await?;
        let record = self.new_record(IdentityType::Anonymous);
        let claim_token = opaque::secret("clm_");
        let extras = Extras {
            subject: None,
            claim_digest: Some(&opaque::digest(&claim_token)),
        };
        registrations::insert(self.database().await?, &record, extras, self.now()).await?;
        self.audit_registration(&record, None, request.address);
        Ok(merged([
            self.claim_handles(&record, &claim_token),
            self.issue_assertion(&record, record.claim_expires_at)?,
            json!({ "pre_claim_scopes": names(&self.scopes(&record)) }),
        ]))
    }

    /// The answer is the same whether or not a user has that address.
    async fn register_for_email(&self, request: &AgentRequest) -> Result<Value, AgentError> {
        let email = read_email(request.fields.required("login_hint")?).ok_or_else(|| {
            let text = "login_hint must be the user's email address, and nothing else.";
            AgentError::new(StatusCode::BAD_REQUEST, "invalid_login_hint", text)
        })?;
        self.spend_registration(IdentityType::ServiceAuth, request.address)
            .await?;
        let record = self.new_record(IdentityType::ServiceAuth);
        let claim_token = opaque::secret("clm_");
        let extras = Extras {
            subject: None,
            claim_digest: Some(&opaque::digest(&claim_token)),
        };
        let mut transaction = self.database().await?.begin().await?;
        registrations::insert(&mut transaction, &record, extras, self.now()).await?;
        let ceremony = self
            .start_ceremony(&mut transaction, &record.id, email, record.claim_expires_at)
            .await?;
        transaction.commit().await?;
        self.audit_registration(&record, None, request.address);
        let claim = json!({ "claim": self.announce(&record.id, &ceremony) });
        Ok(merged([self.claim_handles(&record, &claim_token), claim]))
    }

    /// The address comes first, so that one sender cannot use up the application's budget.
    pub(in crate::agent_auth) async fn spend_registration(
        &self,
        kind: IdentityType,
        address: Option<IpAddr>,
    ) -> Result<(), AgentError> {
        let [per_address, per_application] = &self.registration_budgets[&kind];
        per_address.spend(Subject::address(address)).await?;
        Ok(per_application.spend(Subject::Everyone).await?)
    }

    pub(in crate::agent_auth) fn new_record(&self, kind: IdentityType) -> Record {
        let expires_at = self.site.clock.after(self.config.registration_window);
        Record {
            id: opaque::id("reg_"),
            kind,
            pre_claim_scopes: scopes::join(&self.config.pre_claim_scopes),
            post_claim_scopes: scopes::join(&self.config.post_claim_scopes),
            issuer: None,
            email: None,
            owner: None,
            claim_expires_at: expires_at,
            code_expires_at: None,
            code_tries: 0,
            polled_at: 0,
            expires_at: Some(expires_at),
        }
    }

    /// What an unclaimed agent needs in order to be claimed.
    pub(in crate::agent_auth) fn claim_handles(&self, record: &Record, claim_token: &str) -> Value {
        json!({
            "registration_id": record.id,
            "registration_type": record.kind,
            "claim_url": self.site.url.join(&self.paths.claim),
            "claim_token": claim_token,
            "claim_token_expires": Timestamp::from_unix_ms(record.claim_expires_at),
            "post_claim_scopes": names(&self.post_claim_scopes(record)),
        })
    }

    pub(in crate::agent_auth) fn audit_registration(
        &self,
        record: &Record,
        subject: Option<&str>,
        address: Option<IpAddr>,
    ) {
        let address = address.map(|address| address.to_string());
        let details = [
            ("registration_type", Some(record.kind.as_str())),
            ("issuer", record.issuer.as_deref()),
            ("subject", subject),
            ("user_id", record.user_id()),
            ("client_address", address.as_deref()),
        ];
        self.audit("registration.created", &record.id, &details);
    }

    pub(in crate::agent_auth) fn enabled_types(&self) -> Vec<&'static str> {
        let enabled = IdentityType::ALL
            .into_iter()
            .filter(|kind| self.accepts(*kind));
        enabled.map(IdentityType::as_str).collect()
    }

    fn types_on_offer(&self) -> String {
        let document = self.site.url.join(&self.paths.document);
        match self.enabled_types().as_slice() {
            [] => "This service takes no new registrations.".to_owned(),
            types => format!(
                "Send a type of {}, as {document} describes.",
                types.join(" or ")
            ),
        }
    }
}
