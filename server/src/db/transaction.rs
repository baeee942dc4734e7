use std::time::Duration;

use tokio::sync::OwnedMutexGuard;

use super::database::{Database, Pool};
use super::error::{DatabaseError, WAIT, within};

/// Conditional updates rely on this level, whatever the server's default is. The timeout frees the
/// locks of a node that froze in a transaction.
#[cfg(feature = "postgres")]
const BEGIN_POSTGRES: &str = "BEGIN ISOLATION LEVEL READ COMMITTED; \
     SET LOCAL idle_in_transaction_session_timeout = '15s'";

/// A transaction that writes. Dropping it rolls it back.
///
/// On SQLite it is the only writer, so while it is open run every statement through it, and call
/// nothing of the app's.
pub(crate) struct Transaction {
    pub(super) open: Open,
    /// For each statement.
    pub(super) wait: Duration,
}

pub(super) enum Open {
    Sqlite {
        inner: sqlx::Transaction<'static, sqlx::Sqlite>,
        _turn: OwnedMutexGuard<()>,
    },
    #[cfg(feature = "postgres")]
    Postgres(sqlx::Transaction<'static, sqlx::Postgres>),
}

impl Database {
    pub(crate) async fn begin(&self) -> Result<Transaction, DatabaseError> {
        let open = async {
            Ok::<_, sqlx::Error>(match &self.pool {
                Pool::Sqlite { pool, writer, .. } => {
                    let _turn = writer.clone().lock_owned().await;
                    // A deferred transaction fails at once if it must become a writer later.
                    let inner = pool.begin_with("BEGIN IMMEDIATE").await?;
                    Open::Sqlite { inner, _turn }
                }
                #[cfg(feature = "postgres")]
                Pool::Postgres(pool) => Open::Postgres(pool.begin_with(BEGIN_POSTGRES).await?),
            })
        };
        Ok(Transaction {
            open: within(WAIT, open).await?,
            wait: WAIT,
        })
    }
}

impl Transaction {
    pub(crate) async fn commit(self) -> Result<(), DatabaseError> {
        match self.open {
            Open::Sqlite { inner, _turn } => within(self.wait, inner.commit()).await,
            #[cfg(feature = "postgres")]
            Open::Postgres(inner) => within(self.wait, inner.commit()).await,
        }
    }

    /// Waits until no other transaction, on any node, holds the lock with this name.
    #[cfg_attr(not(feature = "postgres"), expect(unused_variables))]
    pub(crate) async fn lock(&mut self, name: &str) -> Result<(), DatabaseError> {
        #[cfg(feature = "postgres")]
        if let Open::Postgres(_) = self.open {
            let lock = super::sql("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))");
            lock.bind(name).execute(self).await?;
        }
        Ok(())
    }

    /// Runs statements that are separated by semicolons and take no parameters.
    pub(super) async fn script(&mut self, text: &'static str) -> Result<(), DatabaseError> {
        use sqlx::Executor;
        match &mut self.open {
            Open::Sqlite { inner, .. } => within(self.wait, inner.execute(text)).await.map(drop),
            #[cfg(feature = "postgres")]
            Open::Postgres(inner) => within(self.wait, inner.execute(text)).await.map(drop),
        }
    }
}
