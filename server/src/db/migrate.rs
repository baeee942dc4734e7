use std::time::Duration;

use super::database::Database;
use super::error::DatabaseError;
use super::statement::{Target, sql};

/// A step may index a large table, and other nodes wait for it.
const STEP_WAIT: Duration = Duration::from_secs(600);

const HISTORY: &str = "CREATE TABLE IF NOT EXISTS suprnova_migrations (
    part TEXT NOT NULL,
    version BIGINT NOT NULL,
    PRIMARY KEY (part, version)
)";

/// The tables of one part of the library.
pub(crate) struct Migrations {
    pub(crate) part: &'static str,
    /// SQL scripts, numbered from 1 by position. A released step is never changed: append one.
    pub(crate) steps: &'static [&'static str],
}

impl Migrations {
    /// Applies the steps that are missing, all or none. Nodes that do so together take turns, and
    /// steps that a later release added are left alone.
    pub(crate) async fn run(&self, database: &Database) -> Result<(), DatabaseError> {
        database.use_write_ahead_log().await?;
        // An up-to-date database needs no lock, and no right to create tables.
        let applied = self.applied(database.into()).await;
        if applied.is_ok_and(|applied| applied >= self.steps.len()) {
            return Ok(());
        }
        let mut transaction = database.begin().await?;
        transaction.wait = STEP_WAIT;
        transaction.lock("suprnova_migrations").await?;
        transaction.script(HISTORY).await?;
        let applied = self.applied((&mut transaction).into()).await?;
        for index in applied..self.steps.len() {
            transaction.script(self.steps[index]).await?;
            sql("INSERT INTO suprnova_migrations (part, version) VALUES ($1, $2)")
                .bind(self.part)
                .bind(index as i64 + 1)
                .execute(&mut transaction)
                .await?;
        }
        transaction.commit().await
    }

    async fn applied(&self, on: Target<'_>) -> Result<usize, DatabaseError> {
        let versions = sql("SELECT version FROM suprnova_migrations WHERE part = $1");
        Ok(versions.bind(self.part).all(on).await?.len())
    }
}
