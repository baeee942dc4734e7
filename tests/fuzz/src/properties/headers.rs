use std::net::SocketAddr;

use axum::extract::ConnectInfo;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Request};
use serde_json::json;

use super::is_on_device;
use crate::app::{TOKEN, send};

/// Under any header lines, a protected tool runs only with its token, for the app's own host and
/// origin, and its route sees no credential.
pub fn headers(input: &[u8]) -> bool {
    let headers: HeaderMap = input.split(|b| *b == b'\n').filter_map(header).collect();
    let mut request = Request::post("/mcp").extension(ConnectInfo(SocketAddr::from(([10; 4], 1))));
    *request.headers_mut().expect("a request") = headers.clone();
    let message = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"write"}}"#;
    let exchange = send(request, message);
    let [seen] = &exchange.runs[..] else {
        return false;
    };
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    let sent = |name| headers.get_all(name).iter().map(text).collect::<Vec<_>>();
    assert!(matches!(&sent("authorization")[..], [only] if only.trim().ends_with(TOKEN)));
    if let Some(origin) = sent("origin").first() {
        let origin = url::Url::parse(origin).expect("an origin");
        assert!(
            origin.host_str() == Some("app.example") || is_on_device(&origin),
            "{origin}"
        );
    }
    assert!(sent("mcp-method").iter().all(|m| m.trim() == "tools/call"));
    assert_eq!(seen["user"], "1");
    let passed_on = seen["headers"].as_array().expect("a list");
    assert!(!passed_on.contains(&json!("cookie")) && !passed_on.contains(&json!("authorization")));
    true
}

fn header(line: &[u8]) -> Option<(HeaderName, HeaderValue)> {
    let (name, value) = line.split_at(line.iter().position(|byte| *byte == b':')?);
    Some((
        name.try_into().ok()?,
        value[1..].trim_ascii().try_into().ok()?,
    ))
}
