use tokio::sync::OnceCell;

use super::database::Database;
use super::error::{DatabaseError, WAIT, within};
use super::migrate::Migrations;
use super::statement::sql;

/// A part's database, migrated before its first use.
pub(crate) struct Store {
    database: Database,
    migrations: &'static Migrations,
    migrated: OnceCell<()>,
}

impl Store {
    pub(crate) fn new(database: Database, migrations: &'static Migrations) -> Self {
        Self {
            database,
            migrations,
            migrated: OnceCell::new(),
        }
    }

    /// Another part's store in the same database.
    #[cfg(feature = "agent-auth")]
    pub(crate) fn sibling(&self, migrations: &'static Migrations) -> Self {
        Self::new(self.database.clone(), migrations)
    }

    /// Migrates for as long as that takes. After a failure the next call tries again.
    pub(crate) async fn migrate(&self) -> Result<(), DatabaseError> {
        let run = || Box::pin(self.migrations.run(&self.database));
        self.migrated.get_or_try_init(run).await.copied()
    }

    /// The database, for a request, which cannot wait long for a migration.
    pub(crate) async fn database(&self) -> Result<&Database, DatabaseError> {
        if !self.migrated.initialized() {
            Box::pin(within(WAIT, self.migrate())).await?;
        }
        Ok(&self.database)
    }

    /// Repeats a `DELETE` of at most `$2` rows that lapsed before `$1` until none is left, and
    /// counts them. Other writers get their turn between batches.
    pub(crate) async fn prune(
        &self,
        batch: &'static str,
        before: i64,
    ) -> Result<u64, DatabaseError> {
        const BATCH_ROWS: u16 = 500;
        let mut total = 0;
        loop {
            let statement = sql(batch).bind(before).bind(i64::from(BATCH_ROWS));
            let deleted = statement.execute(self.database().await?).await?;
            total += deleted;
            if deleted < u64::from(BATCH_ROWS) {
                return Ok(total);
            }
        }
    }
}
