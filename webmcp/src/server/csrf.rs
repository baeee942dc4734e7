//! The app's CSRF token. It is read for each call, since signing in replaces it.

use crate::js::{Js, document};

/// The header to send, with its value.
pub(super) fn csrf_header() -> Option<(&'static str, String)> {
    let meta = document()
        .call_with("querySelector", "meta[name=csrf-token]")
        .text("content");
    let (header, token) = if meta.is_empty() {
        let cookie = document()
            .get("cookie")
            .call_with("match", "(?:^|; )XSRF-TOKEN=([^;]+)")
            .get("1");
        if cookie.is_missing() {
            return None;
        }
        (
            "x-xsrf-token",
            Js::global("globalThis")
                .call("decodeURIComponent", &[&cookie])
                .into_text(),
        )
    } else {
        ("x-csrf-token", meta)
    };
    // `Headers` throws on anything else.
    token
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~'))
        .then_some((header, token))
}
