//! Access and refresh tokens, of which only digests are stored.

use serde_json::{Value, json};

use crate::db::{DatabaseError, Transaction, sql};
use crate::oauth::clients::Authenticated;
use crate::oauth::error::OAuthError;
use crate::oauth::opaque;
use crate::oauth::server::AuthorizationServer;

/// A token that has not expired, of a grant that is not revoked.
pub(in crate::oauth) struct LiveToken {
    pub(in crate::oauth) grant_id: String,
    pub(in crate::oauth) user_id: String,
    pub(in crate::oauth) epoch: String,
    pub(in crate::oauth) client_id: String,
    pub(in crate::oauth) resource: String,
    pub(in crate::oauth) scope: String,
    pub(super) first_used_at: Option<i64>,
}

impl AuthorizationServer {
    /// The digest covers the token's prefix, so the caller tells the kinds apart by that.
    pub(in crate::oauth) async fn live_token(
        &self,
        token: &str,
    ) -> Result<Option<LiveToken>, DatabaseError> {
        // A bare parameter in a join makes SQLite plan the statement again on every run.
        let row = sql("SELECT t.grant_id, t.scope, t.first_used_at,
                g.user_id, g.epoch, g.client_id, g.resource
             FROM suprnova_oauth_tokens t JOIN suprnova_oauth_grants g ON g.id = t.grant_id
             WHERE t.digest = CAST($1 AS TEXT) AND t.expires_at > CAST($2 AS BIGINT)
                AND g.revoked_at IS NULL")
        .bind(&opaque::digest(token))
        .bind(self.now())
        .optional(self.store.database().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some(LiveToken {
            grant_id: row.get("grant_id")?,
            user_id: row.get("user_id")?,
            epoch: row.get("epoch")?,
            client_id: row.get("client_id")?,
            resource: row.get("resource")?,
            scope: row.get("scope")?,
            first_used_at: row.get("first_used_at")?,
        }))
    }

    /// Commits a new pair of tokens, and gives the token endpoint's answer. The refresh token
    /// keeps all of `granted`, even when the access token has the narrower `scope`.
    pub(super) async fn issue_tokens(
        &self,
        grant_id: &str,
        granted: &str,
        scope: &str,
        client: &Authenticated,
        mut transaction: Transaction,
    ) -> Result<Value, OAuthError> {
        let access_expiry = self.site.clock.after(self.access_token_lifetime);
        let refresh_expiry = self.site.clock.after(self.refresh_token_lifetime);
        let extended = sql("UPDATE suprnova_oauth_grants
             SET last_used_at = $2, ends_at = CASE WHEN ends_at > $3 THEN ends_at ELSE $3 END
             WHERE id = $1 AND revoked_at IS NULL")
        .bind(grant_id)
        .bind(self.now())
        .bind(access_expiry.max(refresh_expiry))
        .execute(&mut transaction)
        .await?;
        if extended == 0 {
            return Err(OAuthError::invalid_grant(
                "The grant was revoked. Authorize again.",
            ));
        }
        client.spend_assertion(&mut transaction).await?;
        let access_token = opaque::secret(opaque::ACCESS_TOKEN);
        let refresh_token = opaque::secret(opaque::REFRESH_TOKEN);
        sql(
            "INSERT INTO suprnova_oauth_tokens (grant_id, kind, digest, scope, expires_at)
             VALUES ($1, 'access', $2, $3, $4), ($1, 'refresh', $5, $6, $7)",
        )
        .bind(grant_id)
        .bind(&opaque::digest(&access_token))
        .bind(scope)
        .bind(access_expiry)
        .bind(&opaque::digest(&refresh_token))
        .bind(granted)
        .bind(refresh_expiry)
        .execute(&mut transaction)
        .await?;
        transaction.commit().await?;
        Ok(json!({
            "access_token": access_token,
            "token_type": "Bearer",
            "expires_in": self.access_token_lifetime.as_secs(),
            "refresh_token": refresh_token,
            "scope": scope,
        }))
    }
}
