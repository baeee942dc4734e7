use async_trait::async_trait;

use crate::agent_auth::secrets::ACCESS_TOKEN_PREFIX;
use crate::agent_auth::service::{AgentService, among};
use crate::agent_auth::store::tokens;
use crate::caller::ToolCaller;
use crate::oauth::opaque;
use crate::resolvers::ResolveError::{self, Invalid, NotMine};
use crate::resolvers::{CallerResolver, ResolveContext};

/// One indexed read, and no write.
#[async_trait]
impl CallerResolver for AgentService {
    async fn resolve(
        &self,
        token: &str,
        ctx: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError> {
        if !token.starts_with(ACCESS_TOKEN_PREFIX) {
            return Err(NotMine);
        }
        let found = tokens::find(self.database().await?, &opaque::digest(token)).await?;
        let (token, record) =
            found.ok_or(Invalid("the token is not known, or has been revoked"))?;
        if token.expires_at <= self.now() {
            return Err(Invalid("the token has expired"));
        }
        if token.resource != ctx.resource {
            return Err(Invalid("the token was issued for another resource"));
        }
        if !self.is_live(&record) {
            return Err(Invalid("the agent's registration has ended"));
        }
        // An exchange that raced the claim may have stored its token after the others were deleted.
        if token.user_id.as_deref() != record.user_id() {
            return Err(Invalid("a claim has replaced this token"));
        }
        let scopes = among(&self.scopes(&record), &token.scopes);
        let agent = ToolCaller::agent(record.id).scopes(scopes);
        let Some(owner) = record.owner else {
            return Ok(agent);
        };
        let account = self.account_of(&owner).await?;
        let account = account.ok_or(Invalid("the user has ended this agent's access"))?;
        Ok(agent.bound_to(owner.user_id).with_account(account))
    }
}
