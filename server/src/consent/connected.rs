use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;

use super::person::Person;
use crate::account::Account;
use crate::oauth::{AgentAccount, ClientGrant};
use crate::refusal::Refusal;

/// Lists and revokes what acts for the signed-in user.
///
/// As an extractor it refuses a guest with 401, and a tool call, a form tool and another site's
/// write with 403.
pub struct ConnectedAgents {
    pub(super) person: Person,
    user: Account,
}

impl ConnectedAgents {
    /// The extractor, for code that holds a request's parts.
    pub async fn of(parts: &mut Parts) -> Result<Self, Refusal> {
        Self::for_person(Person::of(parts).await?).ok_or_else(|| {
            Refusal::new(
                StatusCode::UNAUTHORIZED,
                "Sign in to see your connected agents.",
            )
        })
    }

    pub(super) fn for_person(person: Person) -> Option<Self> {
        let user = person.account.clone()?;
        Some(Self { person, user })
    }

    /// The clients that the user approved and that still have access: the 500 that got a token
    /// last, the latest first.
    pub async fn client_grants(&self) -> Result<Vec<ClientGrant>, Refusal> {
        Ok(self.person.server.client_grants(&self.user).await?)
    }

    /// Ends a grant from the next request on. False if the user has no such grant to end.
    pub async fn revoke_client_grant(&self, id: &str) -> Result<bool, Refusal> {
        self.person.check_write()?;
        Ok(self
            .person
            .server
            .revoke_client_grant(&self.user, id)
            .await?)
    }

    /// The agent accounts that act for the user. There are none without agent auth.
    pub async fn agent_accounts(&self) -> Result<Vec<AgentAccount>, Refusal> {
        match self.person.server.extension() {
            Some(agents) => agents.agent_accounts(&self.user).await,
            None => Ok(Vec::new()),
        }
    }

    /// Ends an agent account from the next request on. False if the user has no such agent to end.
    pub async fn revoke_agent_account(&self, id: &str) -> Result<bool, Refusal> {
        self.person.check_write()?;
        match self.person.server.extension() {
            Some(agents) => agents.revoke_agent_account(&self.user, id).await,
            None => Ok(false),
        }
    }
}

impl<S: Sync> FromRequestParts<S> for ConnectedAgents {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Self::of(parts).await
    }
}
