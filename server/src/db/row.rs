use serde::de::DeserializeOwned;
use sqlx::Row as _;

use super::error::DatabaseError;

/// One row of a statement's answer.
pub(crate) enum Row {
    Sqlite(sqlx::sqlite::SqliteRow),
    #[cfg(feature = "postgres")]
    Postgres(sqlx::postgres::PgRow),
}

impl Row {
    /// The column with this name, as a `String`, an `i64` or an `Option` of either.
    pub(crate) fn get<T: Column>(&self, name: &str) -> Result<T, DatabaseError> {
        Ok(T::read(self, name)?)
    }

    /// The value whose JSON is in the column with this name.
    pub(crate) fn json<T: DeserializeOwned>(&self, name: &str) -> Result<T, DatabaseError> {
        let value = serde_json::from_str(&self.get::<String>(name)?);
        Ok(value.map_err(|error| sqlx::Error::Decode(error.into()))?)
    }
}

pub(crate) trait Column: Sized {
    fn read(row: &Row, name: &str) -> sqlx::Result<Self>;
}

macro_rules! columns {
    ($($column:ty),*) => {$(
        impl Column for $column {
            fn read(row: &Row, name: &str) -> sqlx::Result<Self> {
                match row {
                    Row::Sqlite(row) => row.try_get(name),
                    #[cfg(feature = "postgres")]
                    Row::Postgres(row) => row.try_get(name),
                }
            }
        }
    )*};
}

columns!(String, Option<String>, i64, Option<i64>);
