//! A type's `#[validate]` rules, run on the deserialized value and on all that is nested in it.

mod containers;
mod probe;

use validator::ValidationError;

use crate::FieldErrors;
use crate::text::concat;
pub use probe::{KeyViaDisplay, KeyViaNothing, Probe, ViaNothing, ViaRules, ViaValidate};

/// Stands in a path for a key that cannot be printed, or for a place in a set.
const SOMEWHERE: &str = "*";

/// A type whose rules can be run. The three attributes implement it.
pub trait Rules {
    /// Adds an error, by its path from this value, for each broken rule.
    fn check_rules(&self, _errors: &mut FieldErrors) {}
}

/// Adds what a function of the app's returned. `message` is the attribute's, or else empty.
pub fn report(errors: &mut FieldErrors, error: &ValidationError, message: &str) {
    match (message, &error.message) {
        ("", None) => errors.push("", concat(&["Breaks the rule `", &error.code, "`."])),
        ("", Some(message)) => errors.push("", message),
        _ => errors.push("", message),
    }
}
