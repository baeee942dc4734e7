use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::agent_auth::{AgentService, ClaimConfirmation, ClaimLookup, ClaimRefusal};
use crate::consent::person::Person;
use crate::refusal::Refusal;
use crate::tool::Visit;

/// Reads and confirms the signed-in user's claim of an agent, for a claim page of the app's own.
///
/// As an extractor it refuses a tool call, a form tool and another site's write with 403. Put it
/// before the body's extractor, and its routes behind [`ConsentPageHeaders`](crate::ConsentPageHeaders).
pub struct AgentClaims {
    pub(super) person: Person,
    pub(super) agents: Arc<AgentService>,
    address: Option<IpAddr>,
}

impl AgentClaims {
    /// The extractor, for code that holds a request's parts.
    pub async fn of(parts: &mut Parts) -> Result<Self, Refusal> {
        let person = Person::of(parts).await?;
        let agents = Visit::of(&parts.extensions)?
            .runtime
            .services
            .get()
            .cloned();
        Ok(Self {
            address: person.server.site.client_address(parts),
            agents: agents.ok_or_else(|| {
                Refusal::miswired(
                    "Claims need agent auth. Turn it on with AgentsConfig::agent_auth.",
                )
            })?,
            person,
        })
    }

    /// The claim whose token is in the page's `claim_attempt_token` query parameter.
    pub async fn pending(&self, token: &str) -> Result<ClaimLookup, Refusal> {
        match self.person.consenting() {
            Some(user) => Ok(self.agents.pending_claim(user, token).await?),
            None => Ok(ClaimLookup::Refused(ClaimRefusal::SignIn)),
        }
    }

    /// Makes the agent the user's if `user_code` is right, and otherwise counts a wrong try.
    pub async fn confirm(
        &self,
        token: &str,
        user_code: &str,
    ) -> Result<ClaimConfirmation, Refusal> {
        self.person.check_write()?;
        match self.person.consenting() {
            Some(user) => {
                self.agents
                    .confirm_claim(user, token, user_code, self.address)
                    .await
            }
            None => Ok(ClaimConfirmation::Refused(ClaimRefusal::SignIn)),
        }
    }

    /// The app's sign-in page, which then returns to this claim's page. It has `prompt=login`
    /// when a signed-in user must enter credentials again.
    pub fn sign_in_url(&self, token: &str) -> String {
        self.person.sign_in_url(&self.agents.claim_page_path(token))
    }
}

impl<S: Sync> FromRequestParts<S> for AgentClaims {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Self::of(parts).await
    }
}
