//! The agent's half of a claim: asking for a link and a code to hand to its user.

use axum::http::StatusCode;
use serde_json::{Value, json};

use crate::agent_auth::error::AgentError;
use crate::agent_auth::request::AgentRequest;
use crate::agent_auth::service::AgentService;
use crate::agent_auth::store::claims::{self, Attempt};
use crate::agent_auth::store::registrations;
use crate::agent_auth::{IdentityType, secrets};
use crate::budget::Subject;
use crate::db::Target;
use crate::oauth::Timestamp;
use crate::oauth::opaque;

/// The seconds that an agent waits between polls.
pub(crate) const POLL_INTERVAL: i64 = 5;

/// An attempt that has been stored. Only here are its link and code in the clear.
pub(in crate::agent_auth) struct Ceremony {
    id: String,
    email: String,
    token: String,
    code: String,
    expires_at: i64,
}

impl AgentService {
    /// `POST /agent/identity/claim` starts an anonymous agent's claim, or renews any agent's code.
    pub(in crate::agent_auth) async fn request_claim(
        &self,
        request: &AgentRequest,
    ) -> Result<Value, AgentError> {
        let digest = opaque::digest(request.fields.required("claim_token")?);
        let db = self.database().await?;
        let record = registrations::by_claim(db, &digest).await?.ok_or_else(|| {
            let text = "This claim_token is not known, or has been replaced. Register again.";
            AgentError::new(StatusCode::UNAUTHORIZED, "invalid_claim_token", text)
        })?;
        if !self.is_live(&record) {
            let text = "This registration has ended. Register again.";
            return Err(AgentError::new(StatusCode::GONE, "claim_expired", text));
        }
        if record.owner.is_some() {
            return Err(already_claimed());
        }
        // auth.md v0.7.0 renames `email`.
        let named = request
            .fields
            .text("email")?
            .or(request.fields.text("login_hint")?)
            .map(read_email);
        let email = match (record.kind, named, record.email) {
            // The provider chose the user, whose address the agent need not know or learn.
            (IdentityType::IdentityAssertion, _, Some(own)) | (_, None, Some(own)) => own,
            (IdentityType::Anonymous, Some(Some(named)), _) => named,
            (_, Some(Some(named)), Some(own)) if named == own => own,
            (_, Some(Some(_)), _) => {
                return Err(AgentError::invalid(
                    "email must be the login_hint that you registered with. To name another user, register again.",
                ));
            }
            _ => {
                return Err(AgentError::invalid(
                    "Send email, the address of the user who will claim you.",
                ));
            }
        };
        self.agent_budget.spend(Subject::Agent(&record.id)).await?;
        let ceremony = self
            .start_ceremony(db, &record.id, email, record.claim_expires_at)
            .await?;
        Ok(json!({
            "registration_id": record.id,
            "claim_attempt_id": ceremony.id,
            "status": "initiated",
            "expires_at": Timestamp::from_unix_ms(ceremony.expires_at),
            "claim_attempt": self.announce(&record.id, &ceremony),
        }))
    }

    pub(in crate::agent_auth) async fn start_ceremony<'a>(
        &self,
        on: impl Into<Target<'a>>,
        registration_id: &str,
        email: String,
        not_after: i64,
    ) -> Result<Ceremony, AgentError> {
        let ceremony = Ceremony {
            id: opaque::id("cla_"),
            email,
            token: opaque::secret("cat_"),
            code: secrets::new_code(),
            expires_at: self
                .site
                .clock
                .after(self.config.user_code_lifetime)
                .min(not_after),
        };
        let attempt = Attempt {
            email: &ceremony.email,
            attempt_digest: &opaque::digest(&ceremony.token),
            code_digest: &secrets::code_digest(&ceremony.token, &ceremony.code),
            expires_at: ceremony.expires_at,
        };
        let on: Target<'_> = on.into();
        let started = claims::start(on, registration_id, attempt).await?;
        started.then_some(ceremony).ok_or_else(already_claimed)
    }

    /// Audits a ceremony that has been committed, and words it for the agent.
    pub(in crate::agent_auth) fn announce(
        &self,
        registration_id: &str,
        ceremony: &Ceremony,
    ) -> Value {
        let attempt = ("claim_attempt_id", Some(ceremony.id.as_str()));
        self.audit(
            "claim.requested",
            registration_id,
            &[attempt, ("email", Some(&ceremony.email))],
        );
        self.audit("user_code.minted", registration_id, &[attempt]);
        json!({
            "user_code": ceremony.code,
            "expires_in": self.seconds_until(ceremony.expires_at),
            "verification_uri": format!("{}{}", self.site.url.origin(), self.claim_page_path(&ceremony.token)),
            "interval": POLL_INTERVAL,
        })
    }

    /// The claim page of one attempt, as a browser asks for it.
    pub(crate) fn claim_page_path(&self, attempt_token: &str) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        let query = query
            .append_pair("claim_attempt_token", attempt_token)
            .finish();
        format!("{}?{query}", self.paths.public_claim_page)
    }
}

fn already_claimed() -> AgentError {
    let text = "A user has already claimed this registration. If you have not had its tokens yet, poll the token endpoint.";
    AgentError::new(StatusCode::CONFLICT, "claimed_or_in_flight", text)
}

/// The address in lower case. It is only ever compared with a verified one, so its form is not judged closely.
pub(crate) fn read_email(text: &str) -> Option<String> {
    // The Kelvin sign's lower case is a plain `k`, which would make it another's address.
    let email = Some(text)
        .filter(|text| !text.contains('\u{212a}'))?
        .trim()
        .to_lowercase();
    let (name, domain) = email.rsplit_once('@')?;
    let is_stray = |c: char| c.is_whitespace() || c.is_control() || "<>,;".contains(c);
    let plausible = !name.is_empty() && !domain.is_empty() && email.len() <= 254;
    (plausible && !email.contains(is_stray)).then_some(email)
}
