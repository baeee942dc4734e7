//! The settings of Live components.

use std::time::Duration;

use crate::db::Database;
use crate::environment::setting;
use crate::limit::CallLimit;

const LIFETIME_SETTING: &str = "LIVE_LEDGER_INSTANCE_LIFETIME_MS";

/// Where the ledger is kept, and for how long a component lives.
#[derive(Clone, Debug)]
#[must_use]
pub struct LiveConfig {
    pub(super) database: Option<Database>,
    pub(super) instance_limit: CallLimit,
    lifetime: Option<Duration>,
}

impl LiveConfig {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            database: None,
            instance_limit: CallLimit::per_minute(120),
            lifetime: None,
        }
    }

    /// The ledger's database. The default is `DATABASE_URL`, or else `suprnova-agents.sqlite`.
    pub fn connection(mut self, database: impl Into<Database>) -> Self {
        self.database = Some(database.into());
        self
    }

    /// How long a snapshot or a handle lasts, in place of `LIVE_LEDGER_INSTANCE_LIFETIME_MS`.
    /// The default is two hours.
    pub fn instance_lifetime(mut self, lifetime: Duration) -> Self {
        self.lifetime = Some(lifetime);
        self
    }

    /// How many components a caller, or a guest's address, may add to the ledger. The default is
    /// 120 a minute.
    pub fn instance_limit(mut self, limit: CallLimit) -> Self {
        self.instance_limit = limit;
        self
    }

    pub(super) fn lifetime(&self) -> Result<Duration, String> {
        let lifetime = match (self.lifetime, setting(LIFETIME_SETTING)) {
            (Some(lifetime), _) => Some(lifetime),
            (None, Some(text)) => text.parse().ok().map(Duration::from_millis),
            (None, None) => Some(Duration::from_secs(2 * 3600)),
        };
        let allowed = Duration::from_millis(1)..=Duration::from_secs(366 * 86_400);
        lifetime.filter(|lifetime| allowed.contains(lifetime)).ok_or_else(|| {
            format!(
                "`instance_lifetime` or {LIFETIME_SETTING} is not a time from a millisecond to a year. \
                 Write the setting as a number, such as 7200000."
            )
        })
    }
}

impl Default for LiveConfig {
    fn default() -> Self {
        Self::new()
    }
}
