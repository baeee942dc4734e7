//! Delivers claim events from the outbox to the app's listeners, at least once.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt, future, stream};

use crate::agent_auth::AgentClaimed;
use crate::agent_auth::service::AgentService;
use crate::agent_auth::store::outbox::{self, Lease, Setback};
use crate::db::DatabaseError;

const MAX_ATTEMPTS: i64 = 12;
const AT_ONCE: usize = 4;
/// In seconds, while the database cannot say whether an agent was claimed.
const RECHECK_PAUSES: [u64; 4] = [1, 10, 60, 300];
/// Lets a node record the outcome of a delivery that took all its time, before another takes over.
const LEASE_MARGIN: Duration = Duration::from_secs(10);

impl AgentService {
    /// Tries each event that is due once, and counts those that were delivered.
    pub(in crate::agent_auth) async fn deliver_due(&self) -> Result<u64, DatabaseError> {
        let (db, cutoff) = (self.database().await?, self.now());
        let mut delivered = 0;
        loop {
            let due = outbox::due(db, cutoff).await?;
            if due.is_empty() {
                return Ok(delivered);
            }
            let deliver = |id: String| async move { self.deliver(&id, cutoff).await };
            // A failure waits for the others, so that no listener is cut off halfway.
            let outcomes: Vec<_> = stream::iter(due)
                .map(deliver)
                .buffer_unordered(AT_ONCE)
                .collect()
                .await;
            for outcome in outcomes {
                delivered += u64::from(outcome?);
            }
        }
    }

    /// Delivers an event that was due by `cutoff`, or leaves it to the maintenance pass.
    pub(super) async fn deliver_now(&self, id: &str, cutoff: i64) {
        if let Err(cause) = self.deliver(id, cutoff).await {
            tracing::warn!(event_id = id, cause = ?cause.to_string(), "a claim event waits for the maintenance pass");
        }
    }

    /// An unclaimed agent's call has ended. If a claim came meanwhile, the listeners may have run
    /// before the call stored its rows, and so run again.
    pub(in crate::agent_auth) async fn after_unclaimed_call(
        self: Arc<Self>,
        registration_id: String,
    ) {
        let mut pauses = RECHECK_PAUSES.into_iter();
        loop {
            let now = self.now();
            match (
                self.reopen_event(&registration_id, now).await,
                pauses.next(),
            ) {
                (Ok(None), _) => return,
                (Ok(Some(id)), _) => return self.deliver_now(&id, now).await,
                (Err(_), Some(seconds)) => tokio::time::sleep(Duration::from_secs(seconds)).await,
                (Err(cause), None) => {
                    return tracing::error!(
                        registration_id,
                        cause = ?cause.to_string(),
                        "could not check whether this agent was claimed during its call"
                    );
                }
            }
        }
    }

    async fn reopen_event(
        &self,
        registration_id: &str,
        now: i64,
    ) -> Result<Option<String>, DatabaseError> {
        let db = self.database().await?;
        let event = outbox::of_registration(db, registration_id).await?;
        if let Some(id) = &event {
            outbox::reopen(db, id, now).await?;
        }
        Ok(event)
    }

    /// False if the listeners failed, or another node has the event.
    async fn deliver(&self, id: &str, cutoff: i64) -> Result<bool, DatabaseError> {
        let db = self.database().await?;
        let Some(Lease {
            event,
            attempt,
            counted,
        }) = outbox::lease(db, id, cutoff, self.site.clock.after(self.lease())).await?
        else {
            return Ok(false);
        };
        let Err(cause) = self.tell_listeners(&event).await else {
            return outbox::mark_delivered(db, id, attempt, self.now())
                .await
                .map(|()| true);
        };
        if counted < MAX_ATTEMPTS {
            // Past the cutoff, so that it waits for the next pass.
            outbox::release(
                db,
                id,
                attempt,
                Setback::RetryAt(self.now().max(cutoff + 1)),
            )
            .await?;
            tracing::warn!(
                event_id = id,
                attempt = counted,
                ?cause,
                "an on_claimed listener failed, and will be tried again"
            );
        } else if outbox::release(db, id, attempt, Setback::GiveUpAt(self.now())).await? {
            tracing::error!(
                event_id = id,
                attempt = counted,
                ?cause,
                "an on_claimed listener keeps failing: fix it, then run `agents:prune --retry-failed`"
            );
        }
        Ok(false)
    }

    /// How long an event stays with the node that took it.
    pub(in crate::agent_auth) fn lease(&self) -> Duration {
        self.config
            .event_delivery_timeout
            .saturating_add(LEASE_MARGIN)
    }

    async fn tell_listeners(&self, event: &AgentClaimed) -> Result<(), String> {
        let calls = self.config.claim_listeners.iter().map(|listener| {
            AssertUnwindSafe(async move { listener(event.clone()).await }).catch_unwind()
        });
        let outcomes =
            tokio::time::timeout(self.config.event_delivery_timeout, future::join_all(calls));
        let outcomes = outcomes
            .await
            .or(Err("no answer within event_delivery_timeout"))?;
        outcomes.into_iter().try_for_each(|outcome| {
            outcome
                .or(Err("it panicked"))?
                .map_err(|error| error.to_string())
        })
    }
}
