//! Sessions in the app's database, so that every node knows them.

use sqlx::AnyPool;
use suprnova_agents::async_trait;
use tower_sessions::cookie::SameSite;
use tower_sessions::cookie::time::{Duration, OffsetDateTime};
use tower_sessions::session::{Id, Record};
use tower_sessions::session_store::{Error, Result};
use tower_sessions::{Expiry, SessionManagerLayer, SessionStore};

use crate::database::now;
use crate::secret::digest;
use crate::settings::Settings;

/// A row holds only the digest of its cookie, so a copy of the database signs nobody in.
#[derive(Clone, Debug)]
pub(crate) struct Sessions(pub(crate) AnyPool);

impl Sessions {
    pub(crate) fn layer(self, settings: &Settings) -> SessionManagerLayer<Self> {
        let path = Some(settings.base()).filter(|base| !base.is_empty());
        SessionManagerLayer::new(self)
            .with_name("notes_session")
            .with_path(path.unwrap_or("/").to_owned())
            .with_secure(settings.is_https())
            // Under `Strict`, a user whom an MCP client sends here would arrive signed out.
            .with_same_site(SameSite::Lax)
            .with_expiry(Expiry::OnInactivity(Duration::days(30)))
    }

    pub(crate) async fn prune(&self) -> sqlx::Result<()> {
        let query = sqlx::query("DELETE FROM sessions WHERE expires_at < $1");
        query.bind(now()).execute(&self.0).await.map(drop)
    }

    async fn write(&self, sql: &'static str, record: &Record) -> Result<()> {
        let data = serde_json::to_string(&record.data).map_err(failed)?;
        let query = sqlx::query(sql).bind(key(&record.id)).bind(data);
        let query = query.bind(record.expiry_date.unix_timestamp());
        query.execute(&self.0).await.map(drop).map_err(failed)
    }
}

#[async_trait]
impl SessionStore for Sessions {
    async fn create(&self, record: &mut Record) -> Result<()> {
        let sql = "INSERT INTO sessions (digest, record, expires_at) VALUES ($1, $2, $3)";
        self.write(sql, record).await
    }

    /// Never inserts, so that a slow request cannot bring back a session that was signed out.
    async fn save(&self, record: &Record) -> Result<()> {
        let sql = "UPDATE sessions SET record = $2, expires_at = $3 WHERE digest = $1";
        self.write(sql, record).await
    }

    async fn load(&self, id: &Id) -> Result<Option<Record>> {
        let sql = "SELECT record, expires_at FROM sessions WHERE digest = $1 AND expires_at > $2";
        let query = sqlx::query_as::<_, (String, i64)>(sql).bind(key(id));
        let row = query.bind(now()).fetch_optional(&self.0).await;
        let Some((data, expires_at)) = row.map_err(failed)? else {
            return Ok(None);
        };
        Ok(Some(Record {
            id: *id,
            data: serde_json::from_str(&data).map_err(failed)?,
            expiry_date: OffsetDateTime::from_unix_timestamp(expires_at).map_err(failed)?,
        }))
    }

    async fn delete(&self, id: &Id) -> Result<()> {
        let query = sqlx::query("DELETE FROM sessions WHERE digest = $1").bind(key(id));
        query.execute(&self.0).await.map(drop).map_err(failed)
    }
}

fn key(id: &Id) -> String {
    digest(&id.to_string())
}

fn failed(cause: impl ToString) -> Error {
    Error::Backend(cause.to_string())
}
