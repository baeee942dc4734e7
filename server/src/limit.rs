//! How many calls are allowed in how long.

use std::time::Duration;

/// A budget of `calls` that refills evenly over `window`. All of it can be spent at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallLimit {
    calls: u32,
    window: Duration,
}

impl CallLimit {
    /// `calls` in each `window`. A limit of no calls refuses every one.
    pub const fn new(calls: u32, window: Duration) -> Self {
        Self { calls, window }
    }

    /// `calls` a minute.
    pub const fn per_minute(calls: u32) -> Self {
        Self::new(calls, Duration::from_secs(60))
    }

    /// `calls` an hour.
    pub const fn per_hour(calls: u32) -> Self {
        Self::new(calls, Duration::from_secs(3600))
    }

    /// The size of the budget.
    pub const fn calls(&self) -> u32 {
        self.calls
    }

    /// The time in which an empty budget refills.
    pub const fn window(&self) -> Duration {
        self.window
    }
}
