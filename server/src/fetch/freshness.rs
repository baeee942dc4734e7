use std::ops::RangeInclusive;
use std::time::Duration;

use axum::http::{HeaderMap, header};

/// How long an answer may be reused (RFC 9111 4.2), within our own `bounds`.
pub(crate) fn freshness(headers: &HeaderMap, bounds: RangeInclusive<Duration>) -> Duration {
    let directives = headers
        .get_all(header::CACHE_CONTROL)
        .iter()
        .filter_map(|value| value.to_str().ok())
        .flat_map(|value| value.split(','));
    let mut max_age = 0;
    for directive in directives {
        let directive = directive.trim().to_ascii_lowercase();
        if directive == "no-store" || directive == "no-cache" {
            return *bounds.start();
        }
        if let Some(seconds) = directive.strip_prefix("max-age=") {
            max_age = seconds.trim_matches('"').parse().unwrap_or(0);
        }
    }
    let age = headers
        .get(header::AGE)
        .and_then(|age| age.to_str().ok()?.parse().ok());
    Duration::from_secs(u64::saturating_sub(max_age, age.unwrap_or(0)))
        .min(*bounds.end())
        .max(*bounds.start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_headers_within_the_bounds() {
        for (cache_control, age, seconds) in [
            ("", "0", 60),
            ("public, Max-Age=600", "0", 600),
            ("max-age=600", "100", 500),
            ("max-age=600", "9999", 60),
            ("max-age=999999", "0", 3600),
            ("max-age=600, no-store", "0", 60),
            ("max-age=soon", "0", 60),
        ] {
            let headers = HeaderMap::from_iter([
                (header::CACHE_CONTROL, cache_control.parse().unwrap()),
                (header::AGE, age.parse().unwrap()),
            ]);
            let bounds = Duration::from_secs(60)..=Duration::from_secs(3600);
            let fresh = freshness(&headers, bounds);
            assert_eq!(fresh.as_secs(), seconds, "{cache_control}");
        }
    }
}
