//! Checks an ID-JAG: a trusted provider's word that an agent acts for one of its users.

use axum::http::StatusCode;
use serde_json::json;

use crate::agent_auth::claim::read_email;
use crate::agent_auth::error::AgentError;
use crate::agent_auth::request::AgentRequest;
use crate::agent_auth::secrets;
use crate::agent_auth::service::AgentService;
use crate::agent_auth::trust::{Distrust, SKEW, Statement};
use crate::clock::millis;
use crate::jwt::{Jwt, JwtError};
use crate::refusal::Refusal;

pub(crate) const ASSERTION_TYPE: &str = "urn:ietf:params:oauth:token-type:id-jag";
/// The `typ` of providers' ID-JAGs, and of our own assertions.
pub(crate) const TYP: &str = "oauth-id-jag+jwt";

/// The user that a trusted provider vouches for, as
/// [`AgentAuth::provision_users`](crate::AgentAuth::provision_users) gets them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AssertedUser {
    /// The provider's issuer.
    pub issuer: String,
    /// The user's id at the provider.
    pub subject: String,
    /// An address that the provider has verified, in lower case.
    pub email: Option<String>,
    /// A phone number that the provider has verified.
    pub phone: Option<String>,
    /// The user's name, if the provider sent one.
    pub name: Option<String>,
}

pub(in crate::agent_auth) struct IdJag {
    pub(in crate::agent_auth) user: AssertedUser,
    pub(in crate::agent_auth) replay_digest: String,
    /// When no node would accept it any more.
    pub(in crate::agent_auth) useless_at: i64,
}

impl AgentService {
    pub(in crate::agent_auth) async fn verify_id_jag(
        &self,
        request: &AgentRequest,
    ) -> Result<IdJag, AgentError> {
        if request.fields.required("assertion_type")? != ASSERTION_TYPE {
            return Err(AgentError::invalid(format!(
                "assertion_type must be {ASSERTION_TYPE}."
            )));
        }
        let bad_token = |error| self.refuse_id_jag(Distrust::Token(error));
        let jwt = Jwt::parse(request.fields.required("assertion")?).map_err(bad_token)?;
        let statement = self.trust.verify(&jwt, TYP, &self.site).await;
        let statement = statement.map_err(|why| self.refuse_id_jag(why))?;
        let Statement {
            provider,
            subject,
            jti,
            claims,
            ..
        } = statement;
        let expiry = claims.check_lifetime(self.now(), SKEW).map_err(bad_token)?;
        if claims.text("client_id").is_none() {
            return Err(self.refuse_id_jag(Distrust::Missing("client_id")));
        }
        if !claims.has_one_audience() {
            return Err(self.refuse_id_jag(Distrust::Audience));
        }
        if claims.get("cnf").is_some() {
            return Err(AgentError::invalid(
                "This ID-JAG is bound to a key. Send one with no cnf.",
            ));
        }
        let verified = |name: &str| {
            claims
                .text(name)
                .filter(|_| claims.is_true(&format!("{name}_verified")))
        };
        let user = AssertedUser {
            issuer: provider.issuer.clone(),
            subject: subject.to_owned(),
            email: verified("email").and_then(read_email),
            phone: verified("phone_number").map(str::to_owned),
            name: claims.text("name").map(str::to_owned),
        };
        if user.email.is_none() && user.phone.is_none() {
            return Err(self.refuse_id_jag(Distrust::Missing("verified email or phone_number")));
        }
        self.check_auth_time(claims.time_ms("auth_time"))?;
        Ok(IdJag {
            user,
            replay_digest: secrets::replay_digest(TYP, &provider.issuer, jti),
            // Twice the skew, since the node that prunes may be ahead of the one that checks.
            useless_at: expiry.saturating_add(2 * millis(SKEW)),
        })
    }

    fn check_auth_time(&self, auth_time: Option<i64>) -> Result<(), AgentError> {
        let (now, max_age) = (self.now(), self.config.max_auth_age);
        let recent = now.saturating_sub(millis(max_age))..=now + millis(SKEW);
        if auth_time.is_some_and(|time| recent.contains(&time)) {
            return Ok(());
        }
        let seconds = max_age.as_secs();
        let text = format!(
            "auth_time must be within the last {seconds} seconds. Have the user sign in at the provider again, and send a new ID-JAG."
        );
        Err(AgentError::challenge(
            "login_required",
            text,
            json!({ "max_age": seconds }),
        ))
    }

    fn refuse_id_jag(&self, why: Distrust) -> AgentError {
        let text = why.describe(TYP, &self.site);
        match why {
            Distrust::Token(JwtError::KeysUnavailable(cause)) => {
                Refusal::unavailable("the provider's key set", cause).into()
            }
            Distrust::Issuer => {
                AgentError::new(StatusCode::BAD_REQUEST, "issuer_not_enabled", text)
            }
            _ => AgentError::invalid(text),
        }
    }
}
