//! Where a client may have the user sent.

use url::Url;

use crate::public_url::is_loopback_host;

pub(super) const EDITOR_SCHEMES: [&str; 3] = ["cursor", "vscode", "vscode-insiders"];
/// A browser runs or reads these itself, so they never reach an app.
pub(super) const BROWSER_SCHEMES: [&str; 8] = [
    "about",
    "blob",
    "data",
    "file",
    "filesystem",
    "javascript",
    "vbscript",
    "view-source",
];
const MAX_LENGTH: usize = 1024;

/// Parses a URL that is shown to a person and compared as text, so it may have one reading only.
pub(super) fn plain_url(text: &str) -> Result<Url, &'static str> {
    if text.len() > MAX_LENGTH {
        return Err("is longer than 1024 characters");
    }
    if !text.bytes().all(|b| b.is_ascii_graphic() && b != b'\\') {
        return Err("holds a space, a backslash or a character that must be percent-encoded");
    }
    let url = Url::parse(text).map_err(|_| "is not an absolute URL")?;
    // On an https page, a browser takes `https:path` for a relative address.
    if url.is_special() && !text[url.scheme().len()..].starts_with("://") {
        return Err("is not an absolute URL");
    }
    if url.fragment().is_some() {
        return Err("has a fragment");
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err("holds a user name or a password");
    }
    Ok(url)
}

pub(super) fn check(uri: &str, app_schemes: &[String]) -> Result<(), &'static str> {
    let url = plain_url(uri)?;
    match url.scheme() {
        "https" => Ok(()),
        "http" if is_loopback(&url) => Ok(()),
        "http" => Err("uses http, which is only for localhost, 127.0.0.1 and [::1]"),
        scheme if app_schemes.iter().any(|allowed| allowed == scheme) => Ok(()),
        _ => Err("has a scheme that the app has not allowed with allow_redirect_scheme"),
    }
}

/// An exact match, but for the port that the system gives a native client (RFC 8252 §7.3).
pub(super) fn matches(registered: &str, presented: &str) -> bool {
    registered == presented
        || without_port(registered).is_some_and(|parts| without_port(presented) == Some(parts))
}

/// The text before and after the port of a plain HTTP loopback URI.
fn without_port(uri: &str) -> Option<(&str, &str)> {
    plain_url(uri).ok().filter(is_loopback)?;
    let address = uri.strip_prefix("http://")?;
    let (authority, rest) = address.split_at(address.find(['/', '?']).unwrap_or(address.len()));
    match authority.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => Some((host, rest)),
        _ => Some((authority, rest)),
    }
}

fn is_loopback(url: &Url) -> bool {
    url.host_str().is_some_and(is_loopback_host)
}

/// An authorization response. It names its issuer, on errors too (RFC 9207).
pub(super) fn respond(
    uri: &str,
    answer: &[(&str, &str)],
    state: Option<&str>,
    issuer: &str,
) -> String {
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(answer)
        .extend_pairs(state.map(|state| ("state", state)))
        .append_pair("iss", issuer)
        .finish();
    let separator = if uri.contains('?') { '&' } else { '?' };
    format!("{uri}{separator}{query}")
}

/// Where a URL leads, for a person to judge.
pub(crate) struct Destination {
    /// In ASCII, so that a look-alike name shows. An app's has its scheme in front.
    pub(crate) host: String,
    pub(crate) is_on_device: bool,
}

impl Destination {
    pub(crate) fn of(uri: &str) -> Self {
        let url = Url::parse(uri).ok();
        let scheme = url.as_ref().map_or("", Url::scheme);
        let host = url.as_ref().and_then(Url::host_str).unwrap_or_default();
        let is_web = matches!(scheme, "http" | "https");
        Self {
            host: match is_web {
                true => host.to_owned(),
                false => format!("{scheme}://{host}"),
            },
            is_on_device: !is_web || is_loopback_host(host),
        }
    }
}
