//! The identity assertion that we sign, and that an agent trades for access tokens.

use serde_json::{Value, json};

use crate::agent_auth::IdentityType;
use crate::agent_auth::registration::TYP;
use crate::agent_auth::service::AgentService;
use crate::agent_auth::store::{Record, registrations};
use crate::agent_auth::trust::SKEW;
use crate::jwt::{Jwt, JwtError};
use crate::oauth::OAuthError;
use crate::oauth::Timestamp;
use crate::oauth::opaque;
use crate::refusal::Refusal;

impl AgentService {
    /// The `identity_assertion` and `assertion_expires` members of an answer.
    pub(in crate::agent_auth) fn issue_assertion(
        &self,
        record: &Record,
        expires_at: i64,
    ) -> Result<Value, Refusal> {
        let mut claims = json!({
            "iss": self.site.url.as_str(),
            "aud": self.site.url.as_str(),
            "sub": record.id,
            "jti": opaque::id(""),
            "iat": self.now() / 1000,
            "exp": expires_at / 1000,
            "claimed": record.owner.is_some(),
        });
        if let (Some(_), Some(email)) = (&record.owner, &record.email) {
            (claims["email"], claims["email_verified"]) = (json!(email), json!(true));
        }
        let assertion = self.keys.sign(TYP, &claims);
        let assertion =
            assertion.map_err(|cause| Refusal::unavailable("the signing key", cause))?;
        self.audit(
            "assertion.issued",
            &record.id,
            &[("user_id", record.user_id())],
        );
        Ok(
            json!({ "identity_assertion": assertion, "assertion_expires": Timestamp::from_unix_ms(expires_at) }),
        )
    }

    /// The live registration that an assertion stands for.
    pub(in crate::agent_auth) async fn read_assertion(
        &self,
        assertion: &str,
    ) -> Result<Record, OAuthError> {
        let refuse = |reason: &str| {
            OAuthError::invalid_grant(format!(
                "The assertion was refused: {reason}. Register again."
            ))
        };
        let bad_token = |error: JwtError| refuse(error.reason());
        let (now, issuer) = (self.now(), self.site.url.as_str());
        let jwt = Jwt::parse(assertion).map_err(bad_token)?;
        if jwt.unverified().text("iss") != Some(issuer) {
            let identity = self.site.url.join(&self.paths.identity);
            return Err(OAuthError::invalid_grant(format!(
                "Only an identity_assertion from {identity} can be exchanged. A provider's ID-JAG goes there first."
            )));
        }
        let claims = self.keys.verify(&jwt, now).map_err(bad_token)?;
        // The skew is for a node whose clock is ahead. The expiry is ours, and exact.
        if claims.check_lifetime(now, SKEW).map_err(bad_token)? <= now {
            return Err(bad_token(JwtError::Expired));
        }
        let is_assertion =
            jwt.has_type(TYP) && claims.names_audience(|audience| audience == issuer);
        let id = claims.text("sub").filter(|_| is_assertion);
        let id = id.ok_or_else(|| refuse("it is another kind of token"))?;
        let record = registrations::by_id(self.database().await?, id).await?;
        let record = record.filter(|record| self.is_live(record));
        let record =
            record.ok_or_else(|| refuse("its registration has expired or been revoked"))?;
        match (claims.is_true("claimed"), &record.owner) {
            (true, Some(_)) => Ok(record),
            (false, None) if record.kind == IdentityType::Anonymous => Ok(record),
            (false, Some(_)) => Err(OAuthError::invalid_grant(
                "A claim has replaced this assertion. Poll with your claim_token for the new one.",
            )),
            (_, None) => Err(refuse("its registration has not been claimed")),
        }
    }
}
