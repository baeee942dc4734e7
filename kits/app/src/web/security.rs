//! Security headers.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;

use crate::settings::Settings;

pub(crate) fn security_headers(settings: &Settings) -> anyhow::Result<Arc<HeaderMap>> {
    let vite = settings.vite_origin().map_or(String::new(), |origin| {
        format!(" {origin} {}", origin.replacen("http", "ws", 1))
    });
    // 'wasm-unsafe-eval' allows compiling WebAssembly, and no `eval` of JavaScript.
    let policy = format!(
        "default-src 'self'{vite}; script-src 'self' 'wasm-unsafe-eval'{vite}; object-src 'none'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    let mut headers = HeaderMap::new();
    headers.insert(header::CONTENT_SECURITY_POLICY, policy.try_into()?);
    let mut set = |name, value| headers.insert(name, HeaderValue::from_static(value));
    set("x-content-type-options", "nosniff");
    set("x-frame-options", "DENY");
    set("referrer-policy", "same-origin");
    set("cache-control", "private, no-cache");
    if settings.is_https() {
        set("strict-transport-security", "max-age=31536000");
    }
    Ok(Arc::new(headers))
}

/// An answer keeps any header that it set itself, such as a consent page's stricter ones.
pub(crate) async fn add_headers(
    State(headers): State<Arc<HeaderMap>>,
    mut answer: Response,
) -> Response {
    for (name, value) in headers.iter() {
        answer.headers_mut().entry(name).or_insert(value.clone());
    }
    answer
}
