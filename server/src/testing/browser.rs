//! What a browser remembers between requests.

use std::collections::BTreeMap;

use axum::http::{HeaderMap, HeaderValue, header};
use cookie::Cookie;
use cookie::time::{Duration, OffsetDateTime};

#[derive(Default)]
pub(super) struct Browser {
    cookies: BTreeMap<String, String>,
    /// From the `csrf-token` meta tag of the last page that had one.
    csrf_token: Option<String>,
}

impl Browser {
    pub(super) fn remember(&mut self, headers: &HeaderMap, body: &str) {
        let lines = headers.get_all(header::SET_COOKIE).iter();
        for cookie in lines.filter_map(|line| Cookie::parse(line.to_str().ok()?).ok()) {
            let has_lapsed = cookie
                .expires_datetime()
                .is_some_and(|at| at <= OffsetDateTime::now_utc());
            if cookie
                .max_age()
                .map_or(has_lapsed, |age| age <= Duration::ZERO)
            {
                self.cookies.remove(cookie.name());
            } else {
                self.cookies
                    .insert(cookie.name().to_owned(), cookie.value().to_owned());
            }
        }
        let tag = body.split_once(r#"<meta name="csrf-token" content=""#);
        if let Some((token, _)) = tag.and_then(|(_, rest)| rest.split_once('"')) {
            self.csrf_token = Some(html_escape::decode_html_entities(token).into_owned());
        }
    }

    pub(super) fn cookie_header(&self) -> Option<HeaderValue> {
        let pairs: Vec<_> = self
            .cookies
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        HeaderValue::try_from(pairs.join("; "))
            .ok()
            .filter(|line| !line.is_empty())
    }

    pub(super) fn csrf_header(&self) -> Option<(&'static str, String)> {
        let from_cookie = || {
            let cookie =
                Cookie::parse_encoded(format!("token={}", self.cookies.get("XSRF-TOKEN")?)).ok()?;
            Some(("x-xsrf-token", cookie.value().to_owned()))
        };
        self.csrf_token
            .clone()
            .map(|token| ("x-csrf-token", token))
            .or_else(from_cookie)
    }
}
