//! The maintenance pass, which deletes rows that can no longer be used.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;

use super::server::AuthorizationServer;
use crate::db::DatabaseError;

const INTERVAL: Duration = Duration::from_secs(300);
const DAY_MS: i64 = 86_400_000;

/// What to call the rows, how long they are kept after they lapse, and one batch's `DELETE`.
const RULES: [(&str, i64, &str); 4] = [
    (
        "lapsed authorizations and codes deleted",
        0,
        "DELETE FROM suprnova_oauth_authorizations WHERE digest IN (
            SELECT digest FROM suprnova_oauth_authorizations
            WHERE expires_at < $1 ORDER BY expires_at LIMIT $2)",
    ),
    (
        "expired tokens deleted",
        0,
        "DELETE FROM suprnova_oauth_tokens WHERE digest IN (
            SELECT digest FROM suprnova_oauth_tokens
            WHERE expires_at < $1 ORDER BY expires_at LIMIT $2)",
    ),
    (
        "ended grants deleted",
        30 * DAY_MS,
        "DELETE FROM suprnova_oauth_grants WHERE id IN (
            SELECT id FROM suprnova_oauth_grants WHERE ends_at < $1 ORDER BY ends_at LIMIT $2)",
    ),
    (
        "never approved clients deleted",
        7 * DAY_MS,
        // The outer condition spares a client whose approval commits during the statement.
        "DELETE FROM suprnova_oauth_clients WHERE approved_at IS NULL AND id IN (
            SELECT id FROM suprnova_oauth_clients
            WHERE approved_at IS NULL AND stored_at < $1 ORDER BY stored_at LIMIT $2)",
    ),
];

/// What one pass did. It displays as a line for each count.
#[derive(Debug, Default)]
pub(crate) struct PruneReport(Vec<(&'static str, u64)>);

impl PruneReport {
    pub(crate) fn count(&mut self, what: &'static str, rows: u64) {
        self.0.push((what, rows));
    }
}

impl fmt::Display for PruneReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = self.0.iter();
        counts.try_for_each(|(what, rows)| writeln!(f, "{what}: {rows}"))
    }
}

impl AuthorizationServer {
    pub(crate) async fn prune(&self) -> Result<PruneReport, DatabaseError> {
        self.store.migrate().await?;
        let mut report = PruneReport::default();
        for (what, kept_ms, batch) in RULES {
            report.count(what, self.store.prune(batch, self.now() - kept_ms).await?);
        }
        if let Some(extension) = self.extension() {
            extension.prune(&mut report).await?;
        }
        Ok(report)
    }
}

/// Migrates at once, and then prunes for as long as the app lives.
pub(super) async fn maintain(server: Arc<AuthorizationServer>) {
    if let Err(error) = server.store.migrate().await {
        tracing::error!(%error, "the OAuth server's tables could not be prepared");
    }
    loop {
        tokio::time::sleep(INTERVAL).await;
        match AssertUnwindSafe(server.prune()).catch_unwind().await {
            Ok(Ok(report)) => tracing::debug!(?report, "the maintenance pass ran"),
            Ok(Err(error)) => tracing::error!(%error, "the maintenance pass failed"),
            Err(_) => tracing::error!("the maintenance pass panicked"),
        }
    }
}
