//! Agent accounts' share of the maintenance pass. Every step works in batches.

use std::sync::Arc;
use std::time::Duration;

use super::service::AgentService;
use super::store::{endings, outbox, replays, tokens};
use crate::db::DatabaseError;
use crate::oauth::PruneReport;

const WEEK_MS: i64 = 7 * 86_400_000;
/// Long enough for a command, which builds the app too, to have finished.
const SETTLING: Duration = Duration::from_secs(3);

impl AgentService {
    pub(super) async fn maintain(&self, report: &mut PruneReport) -> Result<(), DatabaseError> {
        self.store.migrate().await?;
        report.count("claim events delivered", self.deliver_due().await?);
        report.count("agent registrations expired", self.expire().await?);
        let now = self.now();
        for (what, batch, before) in [
            ("expired agent tokens deleted", tokens::PRUNE, now),
            ("ended agent registrations deleted", endings::PRUNE, now),
            ("spent replay records deleted", replays::PRUNE, now),
            (
                "delivered claim events deleted",
                outbox::PRUNE,
                now - WEEK_MS,
            ),
        ] {
            report.count(what, self.store.prune(batch, before).await?);
        }
        report.count(
            "claim events failed",
            outbox::count_failed(self.database().await?).await?,
        );
        Ok(())
    }

    async fn expire(&self) -> Result<u64, DatabaseError> {
        let (now, mut expired) = (self.now(), 0);
        while let Some(batch) = endings::end_batch(self.database().await?, now, now).await? {
            for ended in batch {
                self.audit(
                    "registration.expired",
                    &ended.id,
                    &[("user_id", ended.user_id.as_deref())],
                );
                expired += 1;
            }
        }
        Ok(expired)
    }

    /// Makes the events that used up their attempts due again. Answers how many.
    #[cfg(feature = "commands")]
    pub(crate) async fn retry_failed_events(&self) -> Result<u64, DatabaseError> {
        self.store.migrate().await?;
        self.store.prune(outbox::RETRY_FAILED, self.now()).await
    }
}

/// Migrates, and delivers what the last process left undone without waiting for the first pass.
pub(super) async fn start(service: Arc<AgentService>) {
    if let Err(error) = service.store.migrate().await {
        tracing::error!(%error, "agent auth's tables could not be prepared");
    }
    // The second round is for an event whose lease that process still held.
    for wait in [SETTLING, service.lease()] {
        tokio::time::sleep(wait).await;
        if let Err(error) = service.deliver_due().await {
            tracing::error!(%error, "waiting claim events could not be delivered");
        }
    }
}
