//! An empty database for each test, on real SQLite and real PostgreSQL.

use sqlx::{AssertSqlSafe, Executor, PgPool, SqlitePool};
use suprnova_agents::Database;
use tempfile::TempDir;

/// Makes two tests of each `async fn name(TestDatabase)`.
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {
        $crate::support::databases::on_both_databases!(@sqlite $($test)+);
        $crate::support::databases::on_both_databases!(@postgres $($test)+);
    };
    (@$kind:ident $($test:ident)+) => {
        mod $kind {$(
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn $test() {
                super::$test($crate::support::databases::TestDatabase::$kind().await).await;
            }
        )+}
    };
}
pub(crate) use on_both_databases;

pub(crate) struct TestDatabase {
    pub(crate) url: String,
    /// The test's own way in, which is also what an app would hand over.
    pub(crate) pool: Pool,
    folder: TempDir,
}

pub(crate) enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl TestDatabase {
    pub(crate) async fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}/app.sqlite?mode=rwc", folder.path().display());
        let pool = Pool::Sqlite(SqlitePool::connect_lazy(&url).unwrap());
        Self { url, pool, folder }
    }

    /// A new schema, which is left behind: the server is a throwaway.
    pub(crate) async fn postgres() -> Self {
        let server = std::env::var("TEST_POSTGRES_URL")
            .expect("TEST_POSTGRES_URL is set, as scripts/test and scripts/lib/postgres.sh do");
        let schema = format!("test_{:x}", fastrand::u64(..));
        let separator = if server.contains('?') { '&' } else { '?' };
        let url = format!("{server}{separator}options[search_path]={schema}");
        let pool = Pool::Postgres(PgPool::connect_lazy(&url).unwrap());
        let folder = tempfile::tempdir().unwrap();
        let database = Self { url, pool, folder };
        database.execute(&format!("CREATE SCHEMA {schema}")).await;
        database
    }

    /// A pool of its own, as each node has.
    pub(crate) fn open(&self) -> Database {
        Database::connect_lazy(&self.url).unwrap()
    }

    pub(crate) async fn execute(&self, statements: &str) {
        let statements = AssertSqlSafe(statements);
        match &self.pool {
            Pool::Sqlite(pool) => drop(pool.execute(statements).await.unwrap()),
            Pool::Postgres(pool) => drop(pool.execute(statements).await.unwrap()),
        }
    }

    /// `rows` is a table, with a `WHERE` clause if need be.
    pub(crate) async fn count(&self, rows: &str) -> i64 {
        let query = AssertSqlSafe(format!("SELECT COUNT(*) FROM {rows}"));
        match &self.pool {
            Pool::Sqlite(pool) => sqlx::query_scalar(query).fetch_one(pool).await.unwrap(),
            Pool::Postgres(pool) => sqlx::query_scalar(query).fetch_one(pool).await.unwrap(),
        }
    }

    /// All that a thief would get: SQLite's files, or every row in PostgreSQL's schema.
    pub(crate) async fn dump(&self) -> String {
        let Pool::Postgres(pool) = &self.pool else {
            let files = std::fs::read_dir(self.folder.path()).unwrap();
            let bytes = files.map(|file| std::fs::read(file.unwrap().path()).unwrap());
            return String::from_utf8_lossy(&bytes.collect::<Vec<_>>().concat()).into_owned();
        };
        let dump =
            sqlx::query_scalar("SELECT schema_to_xml(current_schema(), true, false, '')::text");
        dump.fetch_one(pool).await.unwrap()
    }
}
