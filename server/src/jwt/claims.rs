use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::JwtError;
use crate::clock::millis;

/// What a token states (RFC 7519 4). A null member counts as absent.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Claims(Map<String, Value>);

impl Claims {
    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    /// A claim that is a string, and not an empty one.
    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str().filter(|text| !text.is_empty())
    }

    /// Only the boolean counts, not `"true"` or `1`.
    pub(crate) fn is_true(&self, name: &str) -> bool {
        self.get(name) == Some(&Value::Bool(true))
    }

    /// A claim in Unix seconds, which may have a fraction, as milliseconds.
    pub(crate) fn time_ms(&self, name: &str) -> Option<i64> {
        Some((self.get(name)?.as_f64()? * 1000.0) as i64)
    }

    /// The strings of a claim that may be one string or a list.
    pub(crate) fn strings(&self, name: &str) -> impl Iterator<Item = &str> {
        let values = match self.get(name) {
            Some(Value::Array(list)) => list.as_slice(),
            other => other.map(std::slice::from_ref).unwrap_or_default(),
        };
        values.iter().filter_map(Value::as_str)
    }

    pub(crate) fn names_audience(&self, is_ours: impl Fn(&str) -> bool) -> bool {
        self.strings("aud").any(is_ours)
    }

    /// Any other server that a token names could use it here.
    pub(crate) fn has_one_audience(&self) -> bool {
        self.strings("aud").count() == 1
    }

    /// Checks that the token is in force, and answers its expiry.
    pub(crate) fn check_lifetime(&self, now_ms: i64, leeway: Duration) -> Result<i64, JwtError> {
        let expiry = self.time("exp")?.ok_or(JwtError::NoExpiry)?;
        self.check_times(now_ms, leeway).map(|()| expiry)
    }

    /// Checks those of `exp`, `nbf` and `iat` that are present.
    pub(crate) fn check_times(&self, now_ms: i64, leeway: Duration) -> Result<(), JwtError> {
        let leeway = millis(leeway);
        let expiry = self.time("exp")?;
        if expiry.is_some_and(|expiry| expiry.saturating_add(leeway) <= now_ms) {
            return Err(JwtError::Expired);
        }
        if self.time("nbf")?.max(self.time("iat")?) > Some(now_ms.saturating_add(leeway)) {
            return Err(JwtError::NotYetValid);
        }
        Ok(())
    }

    /// A time that is present must be a number, or it would go unchecked.
    fn time(&self, name: &str) -> Result<Option<i64>, JwtError> {
        let read = |_| self.time_ms(name).ok_or(JwtError::Malformed);
        self.get(name).map(read).transpose()
    }
}
