//! Scopes as requests and rows carry them: names separated by spaces.

use super::error::OAuthError;
use crate::scope::{Scope, declared_scopes};

/// The declared scopes that `text` names. Others, such as `openid` and `offline_access`, are
/// dropped (RFC 6749 §3.3).
pub(crate) fn described(text: &str) -> Vec<Scope> {
    let mut scopes = declared_scopes();
    scopes.retain(|scope| names(text, scope));
    scopes
}

pub(crate) fn join(scopes: &[Scope]) -> String {
    scopes.iter().map(Scope::name).collect::<Vec<_>>().join(" ")
}

/// What a request for `requested` asks for.
pub(super) fn requested_or(requested: Option<&str>, default: &str) -> String {
    match described(requested.unwrap_or_default()).as_slice() {
        [] => default.to_owned(),
        known => join(known),
    }
}

/// A refresh may ask for fewer scopes than were granted, and never for more (RFC 6749 §6).
pub(crate) fn narrowed(requested: Option<&str>, granted: &str) -> Result<String, OAuthError> {
    let scope = requested_or(requested, granted);
    match scope.split_whitespace().find(|name| !names(granted, name)) {
        None => Ok(scope),
        Some(name) => Err(OAuthError::new(
            "invalid_scope",
            format!("The user did not grant {name}. Authorize again to ask for it."),
        )),
    }
}

fn names(text: &str, scope: impl AsRef<str>) -> bool {
    text.split_whitespace().any(|name| name == scope.as_ref())
}
