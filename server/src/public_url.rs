//! The address that clients reach the app at. No URL is ever built from a request header.

use std::borrow::Cow;
use std::net::IpAddr;

use url::Url;

/// What stands in for an unset `APP_URL`.
const DEVELOPMENT_URL: &str = "http://localhost:3000";

/// `APP_URL`, normalised: a lower-case origin, then a path prefix with no trailing slash.
#[derive(Clone, Debug)]
pub(crate) struct PublicUrl {
    text: String,
    origin_length: usize,
    host: String,
    configured: bool,
}

impl PublicUrl {
    pub(crate) fn new(app_url: Option<&str>) -> Result<Self, String> {
        let wrong = |why: &str| {
            format!(
                "APP_URL {why}. Write the app's public address, such as https://app.example.com."
            )
        };
        let url = Url::parse(app_url.unwrap_or(DEVELOPMENT_URL))
            .map_err(|error| wrong(&format!("is not a URL ({error})")))?;
        let (Some(host), "http" | "https") = (url.host_str(), url.scheme()) else {
            return Err(wrong("does not start with https:// or http://"));
        };
        if !url.username().is_empty() || url.password().is_some() {
            return Err(wrong("holds a user name or a password"));
        }
        if url.query().is_some() || url.fragment().is_some() {
            return Err(wrong("has a query or a fragment"));
        }
        let origin = url.origin().ascii_serialization();
        Ok(Self {
            text: format!("{origin}{}", url.path().trim_end_matches('/')),
            origin_length: origin.len(),
            host: host.to_owned(),
            configured: app_url.is_some(),
        })
    }

    #[cfg(feature = "oauth")]
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn origin(&self) -> &str {
        &self.text[..self.origin_length]
    }

    /// Empty, or a path such as `/team`.
    pub(crate) fn prefix(&self) -> &str {
        &self.text[self.origin_length..]
    }

    pub(crate) fn host(&self) -> &str {
        &self.host
    }

    pub(crate) fn is_configured(&self) -> bool {
        self.configured
    }

    pub(crate) fn is_loopback(&self) -> bool {
        is_loopback_host(&self.host)
    }

    /// The absolute URL of one of this library's own paths, such as `/mcp`.
    pub(crate) fn join(&self, path: &str) -> String {
        format!("{}{path}", self.text)
    }

    /// Where one of this library's own paths arrives, from a proxy that strips the prefix and
    /// from one that does not.
    pub(crate) fn served_paths(&self, path: &str) -> Vec<String> {
        let mut paths = vec![path.to_owned(), format!("{}{path}", self.prefix())];
        paths.dedup();
        paths
    }

    /// The path at which a browser reaches one of the app's routes. Either the app nests its
    /// routes under the prefix, or a proxy strips it.
    pub(crate) fn public_path<'a>(&self, route: &'a str) -> Cow<'a, str> {
        match route.strip_prefix(self.prefix()) {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => route.into(),
            _ => format!("{}{route}", self.prefix()).into(),
        }
    }
}

impl Default for PublicUrl {
    fn default() -> Self {
        Self::new(None).expect("the development URL is valid")
    }
}

/// The address in a URL's host, if it is one and not a name.
pub(crate) fn host_address(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

pub(crate) fn is_loopback_host(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost") || host_address(host).is_some_and(|ip| ip.is_loopback())
}
