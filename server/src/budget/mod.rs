//! Rate limits: in memory, or in a store that several nodes share.

mod memory;
#[cfg(feature = "redis")]
mod redis;
mod store;
mod subject;

use std::sync::Arc;
use std::time::Duration;

#[cfg(feature = "redis")]
pub use redis::{RedisBudgets, RedisError};
pub use store::{BudgetStore, Verdict};
pub(crate) use subject::Subject;

use crate::limit::CallLimit;
use crate::refusal::Refusal;
use memory::MemoryBudget;

const STORE_TIMEOUT: Duration = Duration::from_secs(2);
/// Keeps times within governor's 64-bit nanoseconds, and exact in Lua's numbers.
const LONGEST_WINDOW: Duration = Duration::from_secs(10 * 365 * 86_400);

/// One limit, counted apart for each subject.
pub(crate) struct Budget {
    name: &'static str,
    limit: CallLimit,
    counts: Counts,
}

enum Counts {
    /// A limit of no calls.
    Closed,
    Memory(Box<MemoryBudget>),
    Shared(Arc<dyn BudgetStore>),
}

impl Budget {
    pub(crate) fn new(
        name: &'static str,
        limit: CallLimit,
        store: Option<Arc<dyn BudgetStore>>,
    ) -> Self {
        let counts = match (limit.calls().try_into(), store) {
            (Err(_), _) => Counts::Closed,
            (Ok(_), Some(store)) => Counts::Shared(store),
            (Ok(calls), None) => Counts::Memory(Box::new(MemoryBudget::new(calls, limit.window()))),
        };
        Self {
            name,
            limit,
            counts,
        }
    }

    /// Counts one call: 429 over the limit, and 503 if it could not be counted.
    pub(crate) async fn spend(&self, subject: Subject<'_>) -> Result<(), Refusal> {
        let verdict = match &self.counts {
            Counts::Closed => Verdict::RetryAfter(self.limit.window()),
            Counts::Memory(memory) => memory.spend(subject),
            Counts::Shared(store) => Box::pin(self.spend_in(store.as_ref(), subject)).await?,
        };
        match verdict {
            Verdict::Allowed => Ok(()),
            Verdict::RetryAfter(wait) => Err(Refusal::over_budget(wait)),
        }
    }

    async fn spend_in(
        &self,
        store: &dyn BudgetStore,
        subject: Subject<'_>,
    ) -> Result<Verdict, Refusal> {
        let key = format!("{}:{subject}", self.name);
        tokio::time::timeout(STORE_TIMEOUT, store.spend(&key, self.limit))
            .await
            .unwrap_or_else(|elapsed| Err(elapsed.into()))
            .map_err(|cause| Refusal::unavailable("the budget store", cause))
    }
}
