use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use sqlx::pool::PoolOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqlitePool};
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::error::{DatabaseError, WAIT, within};
use super::readers::Readers;
use super::statement::sql;
use crate::environment::{Environment, setting};

/// Where the data goes when the app names no database.
const DEFAULT_URL: &str = "sqlite://suprnova-agents.sqlite";

/// A SQLite or PostgreSQL database. Clones share one pool.
///
/// Open one with [`connect`](Self::connect), or adopt the app's own sqlx pool with `From`.
#[derive(Clone)]
pub struct Database {
    pub(super) pool: Pool,
}

#[derive(Clone)]
pub(super) enum Pool {
    Sqlite {
        pool: SqlitePool,
        /// Writers queue here in order. Waiting on SQLite's own lock would hold a connection
        /// each, and leave none for token checks.
        writer: Arc<Mutex<()>>,
        /// `None` for an adopted pool, whose connections and journal mode are the app's to
        /// choose, and in memory, where connections lock each other out.
        readers: Option<Arc<Readers>>,
    },
    #[cfg(feature = "postgres")]
    Postgres(sqlx::PgPool),
}

impl Database {
    /// Connects to a `sqlite:` or `postgres:` URL. A SQLite file is created if it is missing, and
    /// runs in WAL mode.
    pub async fn connect(url: &str) -> Result<Self, DatabaseError> {
        let database = Self::connect_lazy(url)?;
        database.use_write_ahead_log().await?;
        sql("SELECT 1").all(&database).await?;
        Ok(database)
    }

    /// Like [`connect`](Self::connect), but only reads the URL, and connects on first use.
    pub fn connect_lazy(url: &str) -> Result<Self, DatabaseError> {
        let url = url.trim();
        let pool = match url.split_once(':').map(|(scheme, _)| scheme) {
            Some("sqlite") => sqlite(url)?,
            #[cfg(feature = "postgres")]
            Some("postgres" | "postgresql") => postgres(url)?,
            #[cfg(not(feature = "postgres"))]
            Some("postgres" | "postgresql") => {
                let why = "names PostgreSQL, which needs the `postgres` feature of suprnova-agents";
                return Err(DatabaseError::url(why));
            }
            _ => return Err(DatabaseError::url("must start with sqlite: or postgres:")),
        };
        Ok(Self { pool })
    }

    /// `DATABASE_URL`, or else a SQLite file in the working directory.
    pub(crate) fn from_environment(environment: &Environment) -> Result<Self, String> {
        let fix = "Correct it, or pass a `Database` to `.connection(..)`.";
        let url = setting("DATABASE_URL");
        if !environment.is_development() {
            match &url {
                Some(url) if is_in_memory(url) => {
                    return Err(format!(
                        "DATABASE_URL names an in-memory database, which a restart empties. {fix}"
                    ));
                }
                Some(_) => {}
                None => tracing::warn!(
                    "DATABASE_URL is unset, so {DEFAULT_URL} is used: keep that file across deploys"
                ),
            }
        }
        Self::connect_lazy(url.as_deref().unwrap_or(DEFAULT_URL))
            .map_err(|error| format!("DATABASE_URL: {error}. {fix}"))
    }

    pub(super) fn readers(&self) -> Option<&Readers> {
        match &self.pool {
            Pool::Sqlite { readers, .. } => readers.as_deref(),
            #[cfg(feature = "postgres")]
            Pool::Postgres(_) => None,
        }
    }

    /// The mode stays with the file. SQLite does not wait for the lock that this switch needs, so
    /// two nodes that start together must take turns here.
    pub(super) async fn use_write_ahead_log(&self) -> Result<(), DatabaseError> {
        let Pool::Sqlite {
            pool,
            readers: Some(_),
            ..
        } = &self.pool
        else {
            return Ok(());
        };
        let deadline = Instant::now() + WAIT;
        loop {
            match within(WAIT, sqlx::query("PRAGMA journal_mode = WAL").execute(pool)).await {
                Err(error) if error.is_busy() && Instant::now() < deadline => {
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
                outcome => return outcome.map(drop),
            }
        }
    }
}

/// With no lifetimes the pool starts no task, so it can be made outside a runtime.
fn pool_options<D: sqlx::Database>() -> PoolOptions<D> {
    PoolOptions::new()
        .acquire_timeout(WAIT)
        .idle_timeout(None)
        .max_lifetime(None)
}

#[cfg(feature = "postgres")]
fn postgres(url: &str) -> Result<Pool, DatabaseError> {
    use sqlx::Connection;
    // sqlx's own check of a returned connection has no time limit. After a failover, the
    // connections that were in use would fill the pool until TCP gave up on the old server.
    let options = pool_options().after_release(|connection: &mut sqlx::PgConnection, _| {
        Box::pin(async {
            let answer = tokio::time::timeout(WAIT, connection.ping()).await;
            answer.map_err(std::io::Error::from)?.map(|()| true)
        })
    });
    Ok(Pool::Postgres(options.connect_lazy(url)?))
}

fn sqlite(url: &str) -> Result<Pool, DatabaseError> {
    let options: SqliteConnectOptions = url.parse()?;
    let options = options.create_if_missing(true).busy_timeout(WAIT);
    Ok(Pool::Sqlite {
        readers: (!is_in_memory(url)).then(|| Arc::new(Readers::new(options.clone()))),
        writer: Arc::default(),
        // There is only ever one writer.
        pool: pool_options()
            .max_connections(1)
            .test_before_acquire(false)
            .connect_lazy_with(options),
    })
}

/// SQLite takes an empty name for a temporary database.
fn is_in_memory(url: &str) -> bool {
    url.contains(":memory:") || url.contains("mode=memory") || "sqlite://".starts_with(url)
}

impl From<SqlitePool> for Database {
    fn from(pool: SqlitePool) -> Self {
        let pool = Pool::Sqlite {
            pool,
            writer: Arc::default(),
            readers: None,
        };
        Self { pool }
    }
}

#[cfg(feature = "postgres")]
impl From<sqlx::PgPool> for Database {
    fn from(pool: sqlx::PgPool) -> Self {
        let pool = Pool::Postgres(pool);
        Self { pool }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.pool {
            Pool::Sqlite { .. } => "Database(SQLite)",
            #[cfg(feature = "postgres")]
            Pool::Postgres(_) => "Database(PostgreSQL)",
        })
    }
}
