//! The headers that every answer of a consent route carries.

use axum::http::{HeaderMap, HeaderValue, header};

const NO_FRAMING: &str = "frame-ancestors 'none'";

pub(super) fn protect(headers: &mut HeaderMap) {
    let mut policies: Vec<HeaderValue> = headers
        .get_all(header::CONTENT_SECURITY_POLICY)
        .iter()
        .map(forbid_framing)
        .collect();
    if policies.is_empty() {
        policies.push(HeaderValue::from_static(NO_FRAMING));
    }
    headers.remove(header::CONTENT_SECURITY_POLICY);
    for policy in policies {
        headers.append(header::CONTENT_SECURITY_POLICY, policy);
    }
    for (name, value) in [
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
}

/// Changes that one directive in each of a header's comma-separated policies.
fn forbid_framing(header: &HeaderValue) -> HeaderValue {
    let is_kept = |directive: &&str| {
        let name = directive.split_ascii_whitespace().next();
        name.is_some_and(|name| !name.eq_ignore_ascii_case("frame-ancestors"))
    };
    let rewrite = |policy: &str| {
        let kept = policy.split(';').map(str::trim).filter(is_kept);
        kept.chain([NO_FRAMING]).collect::<Vec<_>>().join("; ")
    };
    let text = String::from_utf8_lossy(header.as_bytes());
    let policies: Vec<String> = text.split(',').map(rewrite).collect();
    HeaderValue::try_from(policies.join(", ")).unwrap_or(HeaderValue::from_static(NO_FRAMING))
}
