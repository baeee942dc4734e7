//! The MCP endpoint that a token is for (RFC 8707).

use url::Url;

use super::error::OAuthError;
use super::params::Params;

/// Which of `resources` the request names, or the first if it names none.
pub(crate) fn target<'a>(params: &Params, resources: &'a [String]) -> Result<&'a str, OAuthError> {
    let mut named = params.all("resource").map(|given| {
        // Parsing lowers the scheme and the host, and drops a default port.
        let url = Url::parse(given).ok()?;
        let given = url.as_str().trim_end_matches('/');
        resources.iter().find(|r| r.trim_end_matches('/') == given)
    });
    match named.next().unwrap_or(resources.first()) {
        Some(first) if named.all(|other| other == Some(first)) => Ok(first),
        _ => Err(OAuthError::new(
            "invalid_target",
            format!("resource must be exactly one of: {}", resources.join(" ")),
        )),
    }
}
