//! The app's own tables, on SQLite or PostgreSQL.

use std::time::{Duration, SystemTime};

use anyhow::Context;
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyPool, AssertSqlSafe, Connection, SqlSafeStr};

use crate::settings::Settings;

/// The longest wait for a connection.
const WAIT: Duration = Duration::from_secs(4);

/// Append to this list. A migration that has run must never change.
const MIGRATIONS: [(&str, &str); 1] = [("start", include_str!("../migrations/0001_start.sql"))];

pub(crate) fn url(settings: &Settings) -> anyhow::Result<String> {
    let given = settings.database_url.as_deref().unwrap_or_default();
    if given.is_empty() {
        let folder = &settings.data;
        std::fs::create_dir_all(folder).with_context(|| format!("cannot create {folder:?}"))?;
        let file = url::Url::from_file_path(std::path::absolute(folder.join("notes.db"))?);
        let file = file.ok().context("the data folder has no usable path")?;
        return Ok(format!("sqlite://{}?mode=rwc", file.path()));
    }
    let create = given.starts_with("sqlite:") && !given.contains('?');
    Ok(format!("{given}{}", if create { "?mode=rwc" } else { "" }))
}

pub(crate) async fn open(url: &str) -> anyhow::Result<AnyPool> {
    anyhow::ensure!(
        !url.contains(":memory:"),
        "DATABASE_URL must name a file: each connection would get its own in-memory database."
    );
    sqlx::any::install_default_drivers();
    let pool = AnyPoolOptions::new()
        .acquire_timeout(WAIT)
        // A search reads all of a user's notes, and would leave 2 MB of them in each connection.
        .after_connect(|connection, _| {
            Box::pin(async {
                if connection.backend_name() == "SQLite" {
                    sqlx::query("PRAGMA cache_size = -256")
                        .execute(connection)
                        .await?;
                }
                Ok(())
            })
        })
        // sqlx's own check of a returned connection would wait on a silent server as long as TCP does.
        .after_release(|connection, _| {
            Box::pin(async {
                let answer = tokio::time::timeout(WAIT, connection.ping()).await;
                answer.map_err(std::io::Error::from)?.map(|()| true)
            })
        })
        .connect(url)
        .await
        .context("cannot open the database; check DATABASE_URL")?;
    let auto_id = if url.starts_with("sqlite:") {
        sqlx::query("PRAGMA journal_mode = WAL")
            .execute(&pool)
            .await?;
        "INTEGER PRIMARY KEY AUTOINCREMENT"
    } else {
        "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"
    };
    let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
        let sql = AssertSqlSafe(sql.replace("AUTO_ID", auto_id)).into_sql_str();
        Migration::new(version, name.into(), MigrationType::Simple, sql, false)
    });
    let migrator = Migrator::with_migrations(migrations.collect());
    migrator.run(&pool).await.context("cannot migrate")?;
    Ok(pool)
}

/// The time as the tables hold it.
pub(crate) fn now() -> i64 {
    let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_epoch.as_secs().cast_signed()
}
