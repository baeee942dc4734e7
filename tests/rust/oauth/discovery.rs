use axum::http::Method;
use serde_json::json;

use super::fixture::*;
use crate::support::blog::{self, APP_URL};

#[tokio::test]
async fn both_documents_name_the_issuer_whatever_the_request_claims() {
    let node = Node::new().await;
    let resource = node
        .guest
        .get("/.well-known/oauth-protected-resource/mcp")
        .send()
        .await
        .output();
    assert_eq!(resource["authorization_servers"], json!([APP_URL]));
    assert!(!resource.to_string().contains("offline_access"));

    let request = node.guest.get("/.well-known/oauth-authorization-server");
    let server = request
        .header("x-forwarded-host", "other.example")
        .send()
        .await
        .output();
    assert_eq!(server["issuer"], APP_URL);
    assert_eq!(server["token_endpoint"], "https://app.example/oauth/token");
    assert_eq!(server["code_challenge_methods_supported"], json!(["S256"]));
    assert_eq!(
        server["grant_types_supported"],
        json!(["authorization_code", "refresh_token"])
    );
    assert_eq!(server["token_endpoint_auth_methods_supported"][0], "none");
    assert_eq!(server["client_id_metadata_document_supported"], true);
    assert_eq!(
        server["authorization_response_iss_parameter_supported"],
        true
    );
    let keys = text(&server["jwks_uri"]).replace(APP_URL, "");
    assert_eq!(
        node.guest.get(&keys).send().await.output(),
        json!({ "keys": [] })
    );
}

#[tokio::test]
async fn under_a_prefix_every_address_that_clients_try_answers() {
    let world = World::new().await;
    let node = world.serve(
        blog::routes(),
        world
            .config(world.server())
            .app_url("https://app.example/team/"),
    );
    for path in [
        "/.well-known/oauth-authorization-server/team",
        "/.well-known/openid-configuration/team",
        "/team/.well-known/openid-configuration",
        "/team/.well-known/oauth-authorization-server",
        "/.well-known/openid-configuration",
    ] {
        let server = node.guest.get(path).send().await.output();
        assert_eq!(server["issuer"], "https://app.example/team");
        assert_eq!(
            server["authorization_endpoint"],
            "https://app.example/team/oauth/authorize"
        );
    }

    // A proxy may strip the prefix or keep it.
    for prefix in ["", "/team"] {
        let path = format!("{prefix}{}", authorize_path(&[]));
        let guest = node.guest.get(&path).send().await;
        assert!(location(&guest).starts_with("/team/login?return_to=%2Fteam%2Foauth%2Fauthorize"));
        let page = node
            .ann
            .get(location(&node.ann.get(&path).send().await))
            .send()
            .await;
        assert_eq!(page.header("x-frame-options"), Some("DENY"));
        for link in [
            "\"/team/oauth/approve\"",
            "\"/team/oauth/consent.css\"",
            "\"/team/oauth/connected\"",
        ] {
            assert!(page.text().contains(link), "{page:?}");
        }
    }
    let back = query_of(&node.decide(&node.pending(&[]).await, "approve").await);
    assert_eq!(back["iss"], "https://app.example/team");
    let answer = node
        .exchange(
            &back["code"],
            &[("resource", "https://app.example/team/mcp")],
        )
        .await;
    node.call(&Tokens::of(&answer).access).await.assert_ok();
}

#[tokio::test]
async fn the_route_prefix_moves_the_endpoints_and_the_pages() {
    let node = World::new().await.node_with(|server| {
        server
            .route_prefix("/auth/")
            .connected_agents_page("/agents")
    });
    let server = node
        .guest
        .get("/.well-known/oauth-authorization-server")
        .send()
        .await
        .output();
    assert_eq!(
        server["registration_endpoint"],
        "https://app.example/auth/register"
    );
    let answer = node
        .ann
        .get(&authorize_path(&[]).replace("/oauth", "/auth"))
        .send()
        .await;
    assert!(location(&answer).starts_with("/auth/approve?"));
    node.ann
        .get(location(&answer))
        .send()
        .await
        .assert_status(200);
    node.ann.get("/agents").send().await.assert_status(200);
    node.guest
        .post("/oauth/token")
        .send()
        .await
        .assert_status(404);
}

#[tokio::test]
async fn clients_routes_allow_any_origin_without_credentials_and_consent_routes_none() {
    let node = Node::new().await;
    for (path, allowed) in [
        ("/.well-known/oauth-authorization-server", Some("*")),
        ("/oauth/token", Some("*")),
        ("/oauth/register", Some("*")),
        ("/oauth/revoke", Some("*")),
        ("/oauth/authorize", None),
        ("/oauth/approve", None),
        ("/oauth/authorizations/x", None),
        ("/oauth/connected", None),
    ] {
        for method in [Method::OPTIONS, Method::POST] {
            let request = node
                .guest
                .request(method, path)
                .header("origin", "https://tool.example");
            let answer = request
                .header("access-control-request-method", "POST")
                .send()
                .await;
            assert_eq!(
                answer.header("access-control-allow-origin"),
                allowed,
                "{answer:?}"
            );
            assert_eq!(answer.header("access-control-allow-credentials"), None);
        }
    }
}
