//! Keeps one viewer's page out of shared caches.

use axum::http::{HeaderMap, HeaderValue, header};

pub(crate) fn keep_private(headers: &mut HeaderMap) {
    let lines = headers
        .get_all(header::CACHE_CONTROL)
        .iter()
        .filter_map(|line| line.to_str().ok());
    let is_about_sharing = |directive: &str| {
        let name = directive.split('=').next().unwrap_or_default();
        ["", "public", "private", "s-maxage"]
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known))
    };
    let kept = lines
        .flat_map(|line| line.split(','))
        .map(str::trim)
        .filter(|d| !is_about_sharing(d));
    let value = ["private"]
        .into_iter()
        .chain(kept)
        .collect::<Vec<_>>()
        .join(", ");
    let value = HeaderValue::try_from(value).unwrap_or(HeaderValue::from_static("private"));
    headers.insert(header::CACHE_CONTROL, value);
    headers.append(header::VARY, HeaderValue::from_static("cookie"));
    // A CDN obeys these over `Cache-Control` (RFC 9213).
    headers.remove("cdn-cache-control");
    headers.remove("surrogate-control");
}
