//! Refresh token rotation, with reuse detection (RFC 9700 §4.14.2).

use serde_json::Value;

use crate::budget::Subject;
use crate::clock::millis;
use crate::db::sql;
use crate::oauth::error::OAuthError;
use crate::oauth::request::ClientRequest;
use crate::oauth::server::AuthorizationServer;
use crate::oauth::{opaque, resource, scopes};

const MAX_USES_IN_GRACE: i64 = 10;
const UNKNOWN: &str = "The refresh token has expired or was revoked. Authorize again.";

impl AuthorizationServer {
    pub(in crate::oauth) async fn refresh(
        &self,
        request: &ClientRequest,
    ) -> Result<Value, OAuthError> {
        let presented = request.params.require("refresh_token")?;
        let named = self.authenticate(request).await?;
        let token = match presented.starts_with(opaque::REFRESH_TOKEN) {
            true => self.live_token(presented).await?,
            false => None,
        };
        let token = token.ok_or_else(|| OAuthError::invalid_grant(UNKNOWN))?;
        let client = self.holder(named, &token.client_id, request).await?;
        let database = self.store.database().await?;
        // Before the other checks, so that none of them can keep a theft from being noticed.
        if token.first_used_at.is_some_and(|at| self.is_past_grace(at)) {
            let transaction = database.begin().await?;
            return Err(self
                .refuse_replay("refresh token", &token.grant_id, transaction)
                .await);
        }
        resource::target(&request.params, std::slice::from_ref(&token.resource))?;
        let scope = scopes::narrowed(request.params.get("scope")?, &token.scope)?;
        self.check_grantor(&token.user_id, &token.epoch).await?;
        self.refreshes.spend(Subject::User(&token.user_id)).await?;

        let mut transaction = database.begin().await?;
        let spent = sql("UPDATE suprnova_oauth_tokens
             SET uses = uses + 1, first_used_at = COALESCE(first_used_at, $2)
             WHERE digest = $1 RETURNING uses, first_used_at")
        .bind(&opaque::digest(presented))
        .bind(self.now())
        .optional(&mut transaction)
        .await?
        .ok_or_else(|| OAuthError::invalid_grant(UNKNOWN))?;
        let uses: i64 = spent.get("uses")?;
        if uses > 1 && self.is_past_grace(spent.get("first_used_at")?) {
            return Err(self
                .refuse_replay("refresh token", &token.grant_id, transaction)
                .await);
        }
        if uses > MAX_USES_IN_GRACE {
            return Err(OAuthError::invalid_grant(
                "The refresh token was used too often. Use the newest one.",
            ));
        }
        self.issue_tokens(&token.grant_id, &token.scope, &scope, &client, transaction)
            .await
    }

    fn is_past_grace(&self, first_used_at: i64) -> bool {
        // With no grace the clocks are not asked, since another node's may be ahead.
        self.refresh_grace.is_zero() || self.now() - first_used_at > millis(self.refresh_grace)
    }
}
