//! The URLs that people type and that clients derive.

use url::{Host, Url};

/// Takes `localhost:3000` and `app.example.com` too.
pub(super) fn parse(text: &str) -> Result<Url, String> {
    let text = text.trim();
    let read = |text: &str| Url::parse(text).map_err(|error| format!("not a URL: {error}"));
    let mut url = if text.contains("://") {
        read(text)?
    } else {
        let plain = read(&format!("http://{text}"))?;
        if is_loopback(&plain) {
            plain
        } else {
            read(&format!("https://{text}"))?
        }
    };
    if !matches!(url.scheme(), "http" | "https") {
        return Err("it must start with https:// or http://".into());
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err("it holds a user name or a password; pass a token with --token".into());
    }
    url.set_fragment(None);
    Ok(url)
}

pub(super) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Whether OAuth clients will send a secret there.
pub(super) fn is_secure(url: &Url) -> bool {
    url.scheme() == "https" || (url.scheme() == "http" && is_loopback(url))
}

pub(super) fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}

/// Empty at the host's root, and never with a trailing slash.
pub(super) fn path(url: &Url) -> &str {
    url.path().trim_end_matches('/')
}

pub(super) fn with_path(url: &Url, path: &str) -> Url {
    let mut url = url.clone();
    url.set_path(path);
    url.set_query(None);
    url
}

/// Where the endpoint may be, likeliest first.
pub(super) fn endpoints(url: &Url) -> Vec<Url> {
    let path = path(url);
    let (given, below) = (with_path(url, path), with_path(url, &format!("{path}/mcp")));
    if path.is_empty() {
        vec![below]
    } else if path.split('/').any(|segment| segment == "mcp") {
        vec![given]
    } else {
        vec![below, given]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_people_type_leads_to_the_endpoint() {
        for (typed, endpoint) in [
            ("localhost:3000", "http://localhost:3000/mcp"),
            ("[::1]:3000/", "http://[::1]:3000/mcp"),
            (" App.Example:80 ", "https://app.example:80/mcp"),
            ("HTTPS://app.example/mcp/#top", "https://app.example/mcp"),
            ("app.example/team/", "https://app.example/team/mcp"),
            ("app.example/mcp/admin", "https://app.example/mcp/admin"),
        ] {
            assert_eq!(endpoints(&parse(typed).unwrap())[0].as_str(), endpoint);
        }
    }

    #[test]
    fn only_https_and_this_machine_are_secure() {
        let secure = |text| is_secure(&parse(text).unwrap());
        assert!(secure("https://app.example") && secure("http://127.0.0.1:8"));
        assert!(!secure("http://app.example") && !secure("http://localhost.app.example"));
    }

    #[test]
    fn other_schemes_and_passwords_are_refused() {
        for typed in ["file:///tmp/app", "https://a:b@app.example", ""] {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }
}
