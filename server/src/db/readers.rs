//! SQLite connections that only read, kept outside sqlx's pool.
//!
//! The pool starts a task to ping each connection that comes back, which costs more than an
//! indexed read does.

use std::sync::{Mutex, PoisonError};

use sqlx::query::Query;
use sqlx::sqlite::{SqliteArguments, SqliteConnectOptions, SqliteRow};
use sqlx::{ConnectOptions, Sqlite, SqliteConnection};
use tokio::sync::Semaphore;

const CONNECTIONS: usize = 4;

pub(super) struct Readers {
    options: SqliteConnectOptions,
    turns: Semaphore,
    idle: Mutex<Vec<SqliteConnection>>,
}

impl Readers {
    pub(super) fn new(options: SqliteConnectOptions) -> Self {
        Self {
            options,
            turns: Semaphore::new(CONNECTIONS),
            idle: Mutex::default(),
        }
    }

    /// A connection whose read fails or is cancelled is closed, so none keeps an old snapshot.
    pub(super) async fn read(
        &self,
        query: Query<'static, Sqlite, SqliteArguments>,
    ) -> sqlx::Result<Vec<SqliteRow>> {
        let _turn = self.turns.acquire().await;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop();
        let mut connection = match kept {
            Some(connection) => connection,
            None => self.options.connect().await?,
        };
        let rows = query.fetch_all(&mut connection).await?;
        idle().push(connection);
        Ok(rows)
    }
}
