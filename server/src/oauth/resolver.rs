use std::sync::Arc;

use async_trait::async_trait;

use super::opaque::ACCESS_TOKEN;
use super::server::{AuthorizationServer, grantor};
use crate::caller::ToolCaller;
use crate::resolvers::{CallerResolver, ResolveContext, ResolveError};

/// Checks the server's access tokens with one read and no cache, so that a revocation holds from
/// the next request on every node.
pub(super) struct AccessTokens(pub(super) Arc<AuthorizationServer>);

#[async_trait]
impl CallerResolver for AccessTokens {
    async fn resolve(
        &self,
        token: &str,
        ctx: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError> {
        if !token.starts_with(ACCESS_TOKEN) {
            return Err(ResolveError::NotMine);
        }
        let token = self.0.live_token(token).await?;
        let token = token.ok_or(ResolveError::Invalid(
            "the token has expired or was revoked",
        ))?;
        if token.resource != ctx.resource {
            return Err(ResolveError::Invalid(
                "the token was issued for another resource",
            ));
        }
        let account = grantor(&self.0.site, &token.user_id, &token.epoch).await?;
        let account = account.ok_or(ResolveError::Invalid("the user must approve again"))?;
        Ok(ToolCaller::user(token.user_id)
            .scopes(token.scope.split_whitespace())
            .client(token.client_id)
            .with_account(account))
    }

    fn authorization_servers(&self) -> Vec<String> {
        vec![self.0.issuer().to_owned()]
    }
}
