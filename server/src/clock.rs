//! Wall-clock time, which tests can move forward.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The clock that expiries are compared with. Clones share one time.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    ahead_ms: Arc<AtomicI64>,
}

impl Clock {
    /// The system's clock.
    pub fn new() -> Self {
        Self::default()
    }

    /// Now, in Unix milliseconds.
    pub fn now_ms(&self) -> i64 {
        let system = SystemTime::now().duration_since(UNIX_EPOCH);
        millis(system.unwrap_or_default()).saturating_add(self.ahead_ms.load(Ordering::Relaxed))
    }

    /// The time `lifetime` from now, in Unix milliseconds.
    pub fn after(&self, lifetime: Duration) -> i64 {
        self.now_ms().saturating_add(millis(lifetime))
    }

    /// Moves this clock forward, so that a test need not wait for an expiry.
    pub fn advance(&self, by: Duration) {
        self.ahead_ms.fetch_add(millis(by), Ordering::Relaxed);
    }
}

pub(crate) fn millis(duration: Duration) -> i64 {
    i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)
}
