//! The lists in `Accept` headers (RFC 9110 section 12.4.2).

use axum::http::{HeaderMap, HeaderName};

/// Each listed name, with its `q`.
pub(crate) fn weighted(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = (&str, f32)> {
    let lines = headers
        .get_all(name)
        .into_iter()
        .filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(|item| {
        let mut pieces = item.split(';').map(str::trim_ascii);
        let name = pieces.next().unwrap_or_default();
        let weight = pieces.find_map(|piece| {
            piece
                .strip_prefix(['q', 'Q'])?
                .strip_prefix('=')?
                .parse()
                .ok()
        });
        (name, weight.unwrap_or(1.0))
    })
}
