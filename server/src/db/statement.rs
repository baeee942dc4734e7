use sqlx::query::Query;
use sqlx::{Encode, Type};

use super::database::{Database, Pool};
use super::error::{DatabaseError, WAIT, within};
use super::row::Row;
use super::transaction::{Open, Transaction};

/// A statement that both databases accept. Its text is a literal, so values can only be bound.
pub(crate) fn sql<'a>(text: &'static str) -> Statement<'a> {
    Statement {
        text,
        values: Vec::new(),
    }
}

#[must_use]
pub(crate) struct Statement<'a> {
    text: &'static str,
    values: Vec<Value<'a>>,
}

pub(crate) enum Value<'a> {
    Text(Option<&'a str>),
    Integer(Option<i64>),
}

/// Where a statement runs: by itself, or in a transaction.
pub(crate) enum Target<'a> {
    Alone(&'a Database),
    Within(&'a mut Transaction),
}

/// Runs `statement` with one of sqlx's methods, and passes the answer to the driver's closure.
macro_rules! run {
    ($statement:ident.$method:ident($target:expr), $sqlite:expr, $postgres:expr) => {
        match $target {
            Target::Alone(database) => match &database.pool {
                Pool::Sqlite { pool, writer, .. } => within(WAIT, async {
                    let _turn = match $statement.only_reads() {
                        true => None,
                        false => Some(writer.lock().await),
                    };
                    $statement.query().$method(pool).await
                })
                .await
                .map($sqlite),
                #[cfg(feature = "postgres")]
                Pool::Postgres(pool) => {
                    let mut connection = within(WAIT, pool.acquire()).await?;
                    let outcome = within(WAIT, $statement.query().$method(&mut *connection)).await;
                    // The pool would wait on a silent connection for as long as TCP does.
                    if outcome.as_ref().is_err_and(DatabaseError::is_timeout) {
                        connection.close_on_drop();
                    }
                    outcome.map($postgres)
                }
            },
            Target::Within(transaction) => match &mut transaction.open {
                Open::Sqlite { inner, .. } => {
                    let work = $statement.query().$method(&mut **inner);
                    within(transaction.wait, work).await.map($sqlite)
                }
                #[cfg(feature = "postgres")]
                Open::Postgres(inner) => {
                    let work = $statement.query().$method(&mut **inner);
                    within(transaction.wait, work).await.map($postgres)
                }
            },
        }
    };
}

impl<'a> Statement<'a> {
    /// Binds the next parameter.
    pub(crate) fn bind(mut self, value: impl Into<Value<'a>>) -> Self {
        self.values.push(value.into());
        self
    }

    /// Runs the statement, and counts the rows that it changed.
    pub(crate) async fn execute(self, on: impl Into<Target<'a>>) -> Result<u64, DatabaseError> {
        run!(
            self.execute(on.into()),
            |done| done.rows_affected(),
            |done| done.rows_affected()
        )
    }

    /// Runs the statement, and gives its rows.
    pub(crate) async fn all(self, on: impl Into<Target<'a>>) -> Result<Vec<Row>, DatabaseError> {
        let on = on.into();
        if let Target::Alone(database) = on
            && let Some(readers) = database.readers().filter(|_| self.only_reads())
        {
            let rows = within(WAIT, readers.read(self.query())).await?;
            return Ok(rows.into_iter().map(Row::Sqlite).collect());
        }
        run!(
            self.fetch_all(on),
            |rows| rows.into_iter().map(Row::Sqlite).collect(),
            |rows| rows.into_iter().map(Row::Postgres).collect()
        )
    }

    /// Runs a statement that gives at most one row. It runs to its end, because SQLite reports a
    /// failed commit only after the last row of a `RETURNING`.
    pub(crate) async fn optional(
        self,
        on: impl Into<Target<'a>>,
    ) -> Result<Option<Row>, DatabaseError> {
        Ok(self.all(on).await?.pop())
    }

    fn only_reads(&self) -> bool {
        self.text.starts_with("SELECT")
    }

    fn query<D: sqlx::Database>(&self) -> Query<'static, D, D::Arguments>
    where
        Option<String>: for<'q> Encode<'q, D> + Type<D>,
        Option<i64>: for<'q> Encode<'q, D> + Type<D>,
    {
        let values = self.values.iter();
        values.fold(sqlx::query(self.text), |query, value| match *value {
            // PostgreSQL cannot hold NUL, and would turn such input into an outage's 503.
            Value::Text(text) => query.bind(text.map(|text| text.replace('\0', "\u{fffd}"))),
            Value::Integer(number) => query.bind(number),
        })
    }
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Value<'a> {
    fn from(text: &'a T) -> Self {
        Self::Text(Some(text.as_ref()))
    }
}

impl<'a> From<Option<&'a str>> for Value<'a> {
    fn from(text: Option<&'a str>) -> Self {
        Self::Text(text)
    }
}

impl From<i64> for Value<'_> {
    fn from(number: i64) -> Self {
        Self::Integer(Some(number))
    }
}

impl From<Option<i64>> for Value<'_> {
    fn from(number: Option<i64>) -> Self {
        Self::Integer(number)
    }
}

impl<'a> From<&'a Database> for Target<'a> {
    fn from(database: &'a Database) -> Self {
        Self::Alone(database)
    }
}

impl<'a> From<&'a mut Transaction> for Target<'a> {
    fn from(transaction: &'a mut Transaction) -> Self {
        Self::Within(transaction)
    }
}
