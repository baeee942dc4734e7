//! Settings that come from the process environment.

/// A variable's value, or `None` if it is unset or blank.
///
/// `docker run --env-file` and `source` leave the quotes and the CR of a `.env` line in place.
pub(crate) fn setting(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?;
    let value = value.trim();
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    Some(unquoted.unwrap_or(value).to_owned()).filter(|value| !value.is_empty())
}

/// The name in `APP_ENV`.
#[derive(Clone, Debug)]
pub(crate) struct Environment(String);

impl Environment {
    pub(crate) fn new(name: Option<&str>) -> Self {
        let unset = if cfg!(debug_assertions) {
            "local"
        } else {
            "production"
        };
        Self(name.unwrap_or(unset).trim().to_lowercase())
    }

    pub(crate) fn name(&self) -> &str {
        &self.0
    }

    /// Whether settings that a deployment needs may be left out.
    pub(crate) fn is_development(&self) -> bool {
        matches!(self.name(), "local" | "testing")
    }
}
