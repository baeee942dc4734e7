use super::error::OAuthError;

/// A query or a form, read by the rules of RFC 6749 §3.1. It has no `Debug`: it holds secrets.
pub(crate) struct Params(Vec<(String, String)>);

impl Params {
    pub(crate) fn parse(encoded: impl AsRef<[u8]>) -> Self {
        let pairs = form_urlencoded::parse(encoded.as_ref());
        // A parameter with no value counts as omitted.
        let given = pairs.filter(|(_, value)| !value.is_empty());
        Self(given.map(|(k, v)| (k.into(), v.into())).collect())
    }

    /// Every value of a parameter that may repeat.
    pub(crate) fn all(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let named = self.0.iter().filter(move |(key, _)| key == name);
        named.map(|(_, value)| value.as_str())
    }

    pub(crate) fn get(&self, name: &'static str) -> Result<Option<&str>, OAuthError> {
        let mut values = self.all(name);
        let why = match (values.next(), values.next()) {
            (Some(_), Some(_)) => "was sent more than once",
            (Some(value), None) if value.contains('\0') => "holds a NUL character",
            (value, _) => return Ok(value),
        };
        Err(OAuthError::invalid_request(format!("{name} {why}.")))
    }

    pub(crate) fn require(&self, name: &'static str) -> Result<&str, OAuthError> {
        self.get(name)?
            .ok_or_else(|| OAuthError::invalid_request(format!("{name} is missing.")))
    }
}
