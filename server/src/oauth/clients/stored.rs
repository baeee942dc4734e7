//! The clients' table. Strangers add to it, so clients that nobody approved are few and go first.

use serde_json::json;

use super::metadata::ClientMetadata;
use crate::db::{DatabaseError, Transaction, sql};
use crate::oauth::server::AuthorizationServer;

const MAX_UNAPPROVED: i64 = 10_000;

pub(crate) struct StoredClient {
    pub(crate) metadata: ClientMetadata,
    pub(crate) secret_digest: Option<String>,
    pub(crate) stored_at: i64,
    /// When a document must be fetched again.
    pub(crate) fresh_until: Option<i64>,
}

impl AuthorizationServer {
    pub(super) async fn stored_client(
        &self,
        id: &str,
    ) -> Result<Option<StoredClient>, DatabaseError> {
        let row = sql("SELECT metadata, secret_digest, stored_at, fresh_until
             FROM suprnova_oauth_clients WHERE id = $1")
        .bind(id)
        .optional(self.store.database().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some(StoredClient {
            metadata: row.json("metadata")?,
            secret_digest: row.get("secret_digest")?,
            stored_at: row.get("stored_at")?,
            fresh_until: row.get("fresh_until")?,
        }))
    }

    /// A full table drops its oldest unapproved clients. Refusing new ones instead would let a
    /// flood keep everyone from connecting for days. Documents, which are cheaper to add, count apart.
    pub(in crate::oauth) async fn store_client(
        &self,
        id: &str,
        client: &StoredClient,
    ) -> Result<(), DatabaseError> {
        let mut transaction = self.store.database().await?.begin().await?;
        sql("DELETE FROM suprnova_oauth_clients
             WHERE approved_at IS NULL AND (fresh_until IS NULL) = ($2 = 1) AND stored_at <= (
                SELECT stored_at FROM suprnova_oauth_clients
                WHERE approved_at IS NULL AND (fresh_until IS NULL) = ($2 = 1)
                ORDER BY stored_at DESC LIMIT 1 OFFSET $1)")
        .bind(MAX_UNAPPROVED - 1)
        .bind(i64::from(client.fresh_until.is_none()))
        .execute(&mut transaction)
        .await?;
        sql("INSERT INTO suprnova_oauth_clients (id, metadata, secret_digest, stored_at, fresh_until)
             VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (id) DO UPDATE SET metadata = $2, stored_at = $4, fresh_until = $5")
        .bind(id)
        .bind(&json!(client.metadata).to_string())
        .bind(client.secret_digest.as_deref())
        .bind(client.stored_at)
        .bind(client.fresh_until)
        .execute(&mut transaction)
        .await?;
        transaction.commit().await
    }

    /// Puts off a document's next fetch, without making its copy any younger.
    pub(super) async fn postpone_fetch(&self, id: &str, until: i64) -> Result<(), DatabaseError> {
        let update = sql("UPDATE suprnova_oauth_clients SET fresh_until = $2 WHERE id = $1");
        let database = self.store.database().await?;
        update
            .bind(id)
            .bind(until)
            .execute(database)
            .await
            .map(drop)
    }

    pub(super) async fn forget_client(&self, id: &str) -> Result<(), DatabaseError> {
        let delete = sql("DELETE FROM suprnova_oauth_clients WHERE id = $1").bind(id);
        delete.execute(self.store.database().await?).await.map(drop)
    }

    /// An approved client is never pruned: it keeps its id for good, and may return at any time.
    /// A document can be fetched again, so its copy is not kept.
    pub(in crate::oauth) async fn keep_client(
        &self,
        id: &str,
        transaction: &mut Transaction,
    ) -> Result<(), DatabaseError> {
        sql("UPDATE suprnova_oauth_clients SET approved_at = $2
             WHERE id = $1 AND approved_at IS NULL AND fresh_until IS NULL")
        .bind(id)
        .bind(self.now())
        .execute(transaction)
        .await
        .map(drop)
    }
}
