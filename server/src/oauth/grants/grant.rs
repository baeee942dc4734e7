//! What a user has approved, and how that ends.

use std::time::Duration;

use serde::Serialize;

use crate::account::Account;
use crate::db::{DatabaseError, Row, Transaction, sql};
use crate::host::HostError;
use crate::oauth::error::OAuthError;
use crate::oauth::server::{AuthorizationServer, grantor};
use crate::oauth::timestamp::Timestamp;
use crate::oauth::{opaque, scopes};
use crate::scope::Scope;

const MAX_LISTED: i64 = 500;
/// The token endpoint is outside the app's layers, so no timeout of the app's covers it.
const HOST_TIMEOUT: Duration = Duration::from_secs(5);

/// A client that a user has approved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClientGrant {
    /// The id to revoke it with.
    pub id: String,
    /// What a tool reads from [`ToolCaller::client_id`](crate::ToolCaller::client_id).
    pub client_id: String,
    /// The name that the client chose. Isolate it with `<bdi>`.
    pub client_name: String,
    /// The host that the approval page showed beside the name.
    pub client_host: String,
    /// What the client may do.
    pub scopes: Vec<Scope>,
    /// When the client first got a token.
    pub created_at: Timestamp,
    /// When it last got one. Calls are not recorded.
    pub last_used_at: Timestamp,
}

impl ClientGrant {
    fn read(row: &Row) -> Result<Self, DatabaseError> {
        Ok(Self {
            id: row.get("id")?,
            client_id: row.get("client_id")?,
            client_name: row.get("client_name")?,
            client_host: row.get("client_host")?,
            scopes: scopes::described(&row.get::<String>("scope")?),
            created_at: Timestamp::from_unix_ms(row.get("created_at")?),
            last_used_at: Timestamp::from_unix_ms(row.get("last_used_at")?),
        })
    }
}

impl AuthorizationServer {
    /// The user's live grants, the most recently used first.
    pub(crate) async fn client_grants(
        &self,
        user: &Account,
    ) -> Result<Vec<ClientGrant>, DatabaseError> {
        let rows = sql(
            "SELECT id, client_id, client_name, client_host, scope, created_at,
                last_used_at
             FROM suprnova_oauth_grants
             WHERE user_id = $1 AND epoch = $2 AND ends_at > $3 AND revoked_at IS NULL
             ORDER BY last_used_at DESC, id LIMIT $4",
        )
        .bind(user.id())
        .bind(&opaque::epoch(user))
        .bind(self.now())
        .bind(MAX_LISTED)
        .all(self.store.database().await?)
        .await?;
        rows.iter().map(ClientGrant::read).collect()
    }

    /// Whether `user` had such a grant.
    pub(crate) async fn revoke_client_grant(
        &self,
        user: &Account,
        id: &str,
    ) -> Result<bool, DatabaseError> {
        let database = self.store.database().await?;
        let owned = sql("SELECT id FROM suprnova_oauth_grants WHERE id = $1 AND user_id = $2");
        if owned
            .bind(id)
            .bind(user.id())
            .optional(database)
            .await?
            .is_none()
        {
            return Ok(false);
        }
        self.revoke_grant(id, "its user", database.begin().await?)
            .await
    }

    /// Commits the revocation, and says whether the grant was still unrevoked. Every token check
    /// reads the grant's row, so this ends even a token that is being issued.
    pub(in crate::oauth) async fn revoke_grant(
        &self,
        id: &str,
        by: &str,
        mut transaction: Transaction,
    ) -> Result<bool, DatabaseError> {
        let revoked = sql(
            "UPDATE suprnova_oauth_grants SET revoked_at = $2, ends_at = $2
             WHERE id = $1 AND revoked_at IS NULL",
        )
        .bind(id)
        .bind(self.now())
        .execute(&mut transaction)
        .await?;
        transaction.commit().await?;
        if revoked == 1 {
            tracing::info!(grant = id, by, "grant revoked");
        }
        Ok(revoked == 1)
    }

    /// Two parties hold one secret and either may be the thief, so both lose the grant.
    pub(super) async fn refuse_replay(
        &self,
        secret: &str,
        grant_id: &str,
        transaction: Transaction,
    ) -> OAuthError {
        let by = format!("a second use of its {secret}");
        match self.revoke_grant(grant_id, &by, transaction).await {
            Ok(_) => OAuthError::invalid_grant(format!(
                "The {secret} was already used, so its grant is revoked. Authorize again."
            )),
            Err(error) => error.into(),
        }
    }

    pub(super) async fn check_grantor(&self, user_id: &str, epoch: &str) -> Result<(), OAuthError> {
        let lookup = tokio::time::timeout(HOST_TIMEOUT, grantor(&self.site, user_id, epoch));
        match lookup.await.map_err(HostError::from)?? {
            Some(_) => Ok(()),
            None => Err(OAuthError::invalid_grant(
                "The user's sign-in has changed since they approved. Authorize again.",
            )),
        }
    }
}
