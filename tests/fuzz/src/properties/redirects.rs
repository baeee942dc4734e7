use axum::http::{Request, Uri, header};
use serde_json::json;
use url::Url;

use super::{is_on_device, lines};
use crate::app::{REDIRECTS, post, send};

/// A client registers only a URI that is safe to follow, and a user is sent only where the client
/// registered, as a browser reads the address.
pub fn redirects(input: &[u8]) -> bool {
    let [uri] = lines(input);
    register(&uri);
    // With no `response_type`, a request whose URI matches is answered there with an error.
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs([("client_id", "editor"), ("redirect_uri", &uri)])
        .finish();
    // An address over 64 KiB never reaches an app.
    let Ok(address) = format!("/oauth/authorize?{query}").parse::<Uri>() else {
        return false;
    };
    let request = Request::get(address);
    let response = send(request, "").response;
    let Some(location) = response.headers().get(header::LOCATION) else {
        return false;
    };
    let mut url = Url::parse(location.to_str().expect("ASCII")).expect("an absolute URL");
    url.set_query(None);
    if url.host_str() == Some("127.0.0.1") {
        url.set_port(None).expect("it has a host");
    }
    assert!(REDIRECTS.contains(&url.as_str()), "{url}");
    true
}

fn register(uri: &str) {
    let metadata = json!({ "redirect_uris": [uri], "token_endpoint_auth_method": "none" });
    let request = post("/oauth/register").header(header::CONTENT_TYPE, "application/json");
    let exchange = send(request, metadata.to_string());
    if exchange.response.status() != 201 {
        return assert!(exchange.json()["error"].is_string());
    }
    let page = Url::parse(crate::app::URL).expect("a URL");
    let url = Url::parse(uri).expect("an absolute URL");
    assert_eq!(page.join(uri).as_ref(), Ok(&url));
    assert!(url.fragment().is_none() && url.username().is_empty() && url.password().is_none());
    match url.scheme() {
        "https" | "cursor" | "vscode" | "vscode-insiders" => {}
        scheme => assert!(scheme == "http" && is_on_device(&url), "{uri}"),
    }
}
