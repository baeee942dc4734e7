//! The `Host` and `Origin` checks, which keep other sites' pages away, by DNS rebinding too.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use url::Url;

use crate::public_url::{PublicUrl, host_address, is_loopback_host};
use crate::refusal::Refusal;

#[derive(Default)]
pub(crate) struct Origins {
    exact: Vec<String>,
    /// `https://*.example.com` as `https://` and `.example.com`.
    subdomains: Vec<(String, String)>,
    hosts: Vec<String>,
}

impl Origins {
    pub(crate) fn new(origins: &[String], hosts: &[String]) -> Result<Self, String> {
        let mut allowed = Self {
            hosts: hosts
                .iter()
                .map(|host| without_port(host.trim()).to_owned())
                .collect(),
            ..Self::default()
        };
        for text in origins {
            let wrong = || {
                format!(
                    "allow_origin: {text:?} is not an origin. Write \"https://admin.example.com\" or \"https://*.example.com\"."
                )
            };
            let url = Url::parse(&text.replacen("://*.", "://", 1)).map_err(|_| wrong())?;
            let is_bare = url.has_host()
                && url.username().is_empty()
                && matches!(&url[url::Position::BeforePath..], "" | "/");
            let (scheme, authority) = (
                format!("{}://", url.scheme()),
                &url[url::Position::BeforeHost..url::Position::AfterPort],
            );
            if !is_bare || authority.contains('*') {
                return Err(wrong());
            } else if text.contains("://*.") {
                allowed.subdomains.push((scheme, format!(".{authority}")));
            } else {
                allowed.exact.push(format!("{scheme}{authority}"));
            }
        }
        Ok(allowed)
    }

    pub(super) fn check(&self, request: &Request, url: &PublicUrl) -> Result<(), Refusal> {
        let host = request
            .headers()
            .get(header::HOST)
            .map(|host| host.to_str().unwrap_or("?"));
        let host = request.uri().authority().map(Authority::as_str).or(host);
        if !host.is_none_or(|host| self.allows_host(without_port(host), url)) {
            let message = "This host is not the app's. Set APP_URL to the address that clients use, or call `allow_host`.";
            return Err(Refusal::new(StatusCode::FORBIDDEN, message));
        }
        let mut origins = request.headers().get_all(header::ORIGIN).iter();
        if !origins.all(|origin| {
            origin
                .to_str()
                .is_ok_and(|origin| self.allows_origin(origin, host, url))
        }) {
            let message =
                "This origin may not call the endpoint. The app can allow it with `allow_origin`.";
            return Err(Refusal::new(StatusCode::FORBIDDEN, message));
        }
        Ok(())
    }

    fn allows_host(&self, host: &str, url: &PublicUrl) -> bool {
        // A proxy may name its upstream. Nobody can rebind an address or a name without a dot.
        let is_upstream =
            || !url.is_loopback() && (host_address(host).is_some() || !host.contains('.'));
        host.eq_ignore_ascii_case(url.host())
            || is_loopback_host(host)
            || is_upstream()
            || self
                .hosts
                .iter()
                .any(|allowed| host.eq_ignore_ascii_case(allowed))
    }

    fn allows_origin(&self, origin: &str, host: Option<&str>, url: &PublicUrl) -> bool {
        let origin = origin.to_ascii_lowercase();
        let is_own_loopback =
            |authority: &str| host == Some(authority) && is_loopback_host(without_port(authority));
        let is_subdomain = |(scheme, suffix): &(String, String)| {
            let labels = origin
                .strip_prefix(scheme)
                .and_then(|rest| rest.strip_suffix(suffix));
            labels.is_some_and(|l| {
                !l.is_empty()
                    && l.bytes()
                        .all(|b| b.is_ascii_alphanumeric() || b == b'-' || b == b'.')
            })
        };
        (url.is_configured() && origin == url.origin())
            || origin
                .split_once("://")
                .is_some_and(|(_, authority)| is_own_loopback(authority))
            || self.exact.contains(&origin)
            || self.subdomains.iter().any(is_subdomain)
    }
}

fn without_port(authority: &str) -> &str {
    match authority.rsplit_once(':') {
        Some((host, port)) if port.bytes().all(|byte| byte.is_ascii_digit()) => host,
        _ => authority,
    }
}
