use std::fmt;

use serde::{Serialize, Serializer};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// The last second of the year 9999, after which RFC 3339 has no form.
const LATEST_SECOND: i64 = 253_402_300_799;

/// A moment, which displays and serializes as RFC 3339 in UTC, to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(OffsetDateTime);

impl Timestamp {
    pub(crate) fn from_unix_ms(ms: i64) -> Self {
        let seconds = (ms / 1000).clamp(0, LATEST_SECOND);
        Self(OffsetDateTime::UNIX_EPOCH + time::Duration::seconds(seconds))
    }

    /// Seconds since 1970.
    pub fn unix_seconds(&self) -> i64 {
        self.0.unix_timestamp()
    }

    /// The day in UTC, such as `2027-01-31`.
    pub fn date(&self) -> String {
        self.0.date().to_string()
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.format(&Rfc3339).map_err(|_| fmt::Error)?)
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
