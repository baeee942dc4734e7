use std::net::Ipv4Addr;

use serde_json::json;

use super::fixture::*;
use crate::issuers::signer::changed;

#[tokio::test]
async fn editors_schemes_and_loopback_addresses_register() {
    let node = Node::new().await;
    let uris = json!([
        "cursor://editor.example/cb",
        "vscode://a.b/cb",
        "vscode-insiders://a.b/cb",
        "http://localhost:9100/cb"
    ]);
    let metadata = json!({
        "client_name": "Editor", "redirect_uris": uris, "token_endpoint_auth_method": "none",
        "grant_types": ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"],
        "application_type": "native", "scope": "posts:read", "logo_uri": null, "response_types": null,
    });
    let client = node.register(metadata).await.assert_status(201).json();
    assert_eq!(client["redirect_uris"], uris);
    assert_eq!(
        client["grant_types"],
        json!(["authorization_code", "refresh_token"])
    );
    assert!(client.get("client_secret").is_none());

    // Its registered scope is no cap.
    let id = text(&client["client_id"]);
    let tokens = node
        .connect(&[
            ("client_id", &id),
            ("redirect_uri", "cursor://editor.example/cb"),
        ])
        .await;
    assert_eq!(tokens.scope, "posts:read posts:write");
    node.authorize(&[("client_id", &id), ("redirect_uri", "")])
        .await
        .assert_status(400);
}

#[tokio::test]
async fn unsafe_redirect_uris_are_refused() {
    let node = Node::new().await;
    for uri in [
        "javascript:alert(1)",
        "JavaScript://localhost/%0aalert(1)",
        "data:text/html,hi",
        "file:///etc/passwd",
        "zed://auth/cb",
        "http://editor.example/cb",
        "http://localhost.other.example/cb",
        "http://localhost@other.example/cb",
        "https://editor.example/cb#",
        "https://editor.example\\@other.example/cb",
        "https://editor.example/cb\r\nSet-Cookie: a=b",
        "https:editor.example/cb",
        "/cb",
        &format!("{CALLBACK}/{}", "a".repeat(1024)),
    ] {
        let answer = node
            .register(json!({ "redirect_uris": [CALLBACK, uri] }))
            .await;
        assert_refused(
            answer.assert_error("redirect_uris[1]"),
            400,
            "invalid_redirect_uri",
        );
    }
    for list in [
        json!([]),
        json!(null),
        json!(CALLBACK),
        json!([1]),
        json!(vec![CALLBACK; 33]),
    ] {
        assert_refused(
            &node.register(json!({ "redirect_uris": list })).await,
            400,
            "invalid_redirect_uri",
        );
    }
    assert_eq!(node.rows("clients").await, 0);
}

#[tokio::test]
async fn unusable_metadata_is_refused_with_its_cause() {
    let node = Node::new().await;
    let jwt = "private_key_jwt";
    for (change, cause) in [
        (json!({ "client_name": 7 }), "client_name"),
        (
            json!({ "grant_types": ["client_credentials"] }),
            "grant_types",
        ),
        (json!({ "response_types": ["token"] }), "response_types"),
        (
            json!({ "token_endpoint_auth_method": "tls_client_auth" }),
            "token_endpoint_auth_method",
        ),
        (
            json!({ "token_endpoint_auth_method": jwt }),
            "jwks or jwks_uri",
        ),
        (
            json!({ "token_endpoint_auth_method": jwt, "jwks_uri": "http://keys.example/" }),
            "https",
        ),
        (
            json!({ "token_endpoint_auth_method": jwt, "jwks": { "keys": [{ "d": "x" }] } }),
            "private key",
        ),
        (
            json!({ "token_endpoint_auth_method": jwt, "jwks": 1 }),
            "jwks cannot",
        ),
    ] {
        let answer = node
            .register(changed(json!({ "redirect_uris": [CALLBACK] }), &change))
            .await;
        assert_refused(answer.assert_error(cause), 400, "invalid_client_metadata");
    }
    for body in ["[]".to_owned(), "{".to_owned(), "[".repeat(16_000)] {
        let answer = node.guest.post("/oauth/register").body(body).send().await;
        assert_refused(&answer, 400, "invalid_client_metadata");
    }
    assert_eq!(node.rows("clients").await, 0);
}

#[tokio::test]
async fn a_name_becomes_one_short_line() {
    let node = Node::new().await;
    for (given, kept) in [
        (" My\r\n\0App\u{2069}\u{202e} ", "My App"),
        ("محرر 编辑器", "محرر 编辑器"),
        ("", "Unnamed app"),
        (&"é".repeat(101), &"é".repeat(100)),
    ] {
        let answer = node
            .register(json!({ "client_name": given, "redirect_uris": [CALLBACK] }))
            .await;
        assert_eq!(answer.json()["client_name"], kept);
    }
}

#[tokio::test]
async fn an_address_registers_twenty_clients_an_hour() {
    let mut node = Node::new().await;
    for _ in 0..20 {
        node.register_public("App", CALLBACK).await;
    }
    let answer = node.register(json!({ "redirect_uris": [CALLBACK] })).await;
    assert_refused(&answer, 429, "rate_limited");
    assert!(answer.header("retry-after").is_some());
    assert_eq!(node.rows("clients").await, 20);
    node.guest = node.guest.at_address(Ipv4Addr::new(192, 0, 2, 1));
    node.register_public("App", CALLBACK).await;
}
