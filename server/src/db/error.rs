use std::error::Error;
use std::fmt;
use std::time::Duration;

use crate::refusal::Refusal;
use crate::resolvers::ResolveError;

/// The longest wait for a connection, a lock or an answer. It is below `resolver_timeout`'s
/// default, so that the log names the database as the cause.
pub(super) const WAIT: Duration = Duration::from_secs(4);

/// The database could not be opened, or did not answer. A request that needed it gets 503.
#[derive(Debug)]
pub struct DatabaseError(Cause);

#[derive(Debug)]
enum Cause {
    Driver(sqlx::Error),
    /// Says what is wrong without quoting the URL, which may hold a password.
    Url(&'static str),
    TimedOut,
}

impl DatabaseError {
    pub(super) fn url(why: &'static str) -> Self {
        Self(Cause::Url(why))
    }

    /// Whether another connection holds SQLite's lock (`SQLITE_BUSY` and its extended codes).
    pub(super) fn is_busy(&self) -> bool {
        let Cause::Driver(sqlx::Error::Database(error)) = &self.0 else {
            return false;
        };
        let code = error.code().and_then(|code| code.parse::<i32>().ok());
        code.is_some_and(|code| code & 0xff == 5)
    }

    #[cfg(feature = "postgres")]
    pub(super) fn is_timeout(&self) -> bool {
        matches!(self.0, Cause::TimedOut)
    }
}

/// Gives up on `work` after `wait`.
pub(super) async fn within<T, E: Into<DatabaseError>>(
    wait: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, DatabaseError> {
    match tokio::time::timeout(wait, work).await {
        Ok(outcome) => outcome.map_err(Into::into),
        Err(_) => Err(DatabaseError(Cause::TimedOut)),
    }
}

impl From<sqlx::Error> for DatabaseError {
    fn from(error: sqlx::Error) -> Self {
        Self(Cause::Driver(error))
    }
}

impl From<DatabaseError> for Refusal {
    fn from(error: DatabaseError) -> Self {
        Self::unavailable("the database", error)
    }
}

impl From<DatabaseError> for ResolveError {
    fn from(error: DatabaseError) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl fmt::Display for DatabaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Driver(error) => error.fmt(f),
            Cause::Url(why) => write!(f, "the database URL {why}"),
            Cause::TimedOut => f.write_str("the database is locked, or did not answer in time"),
        }
    }
}

impl Error for DatabaseError {}
