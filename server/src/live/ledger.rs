//! Each component's newest revision, so that a snapshot or a handle runs one action at most.

use crate::db::{Database, DatabaseError, Migrations, Store, sql};

static MIGRATIONS: Migrations = Migrations {
    part: "live",
    steps: &[include_str!("../../migrations/live/0001_ledger.sql")],
};

/// A row outlives its envelopes by this much, since another node's clock may be behind. Without its
/// row, a first envelope could be spent again.
const GRACE_MS: i64 = 300_000;

const ADVANCE: &str = "UPDATE suprnova_live_ledger
    SET revision = revision + 1, expires_at = CASE WHEN expires_at > $3 THEN expires_at ELSE $3 END
    WHERE instance = $1 AND revision = $2";

const BEGIN: &str = "INSERT INTO suprnova_live_ledger AS ledger (instance, revision, expires_at)
    VALUES ($1, 1, $3)
    ON CONFLICT (instance) DO UPDATE SET revision = 1, expires_at = $3 WHERE ledger.revision = $2";

pub(super) struct Ledger(Store);

impl Ledger {
    pub(super) fn new(database: Database) -> Self {
        Self(Store::new(database, &MIGRATIONS))
    }

    /// Spends `revision`, and says whether it was the newest.
    pub(super) async fn advance(
        &self,
        instance: &str,
        revision: i64,
        keep_until: i64,
    ) -> Result<bool, DatabaseError> {
        let statement = sql(if revision == 0 { BEGIN } else { ADVANCE });
        let statement = statement.bind(instance).bind(revision).bind(keep_until);
        Ok(statement.execute(self.0.database().await?).await? == 1)
    }

    /// Undoes an advance whose successor was never issued.
    pub(super) async fn give_back(
        &self,
        instance: &str,
        revision: i64,
    ) -> Result<(), DatabaseError> {
        sql("UPDATE suprnova_live_ledger SET revision = $2 WHERE instance = $1 AND revision = $2 + 1")
            .bind(instance)
            .bind(revision)
            .execute(self.0.database().await?)
            .await
            .map(drop)
    }

    pub(super) async fn is_newest(
        &self,
        instance: &str,
        revision: i64,
    ) -> Result<bool, DatabaseError> {
        let statement = sql("SELECT revision FROM suprnova_live_ledger WHERE instance = $1");
        let row = statement
            .bind(instance)
            .optional(self.0.database().await?)
            .await?;
        Ok(row.map_or(Ok(0), |row| row.get("revision"))? == revision)
    }

    pub(super) async fn migrate(&self) -> Result<(), DatabaseError> {
        self.0.migrate().await
    }

    pub(super) async fn prune(&self, now: i64) -> Result<u64, DatabaseError> {
        let batch = "DELETE FROM suprnova_live_ledger WHERE expires_at < $1 AND instance IN (
            SELECT instance FROM suprnova_live_ledger
            WHERE expires_at < $1 ORDER BY expires_at LIMIT $2)";
        self.0.prune(batch, now - GRACE_MS).await
    }
}
