//! Other sites' pages cannot reach the endpoint.

use axum::http::Method;
use serde_json::json;
use suprnova_agents::AgentsConfig;
use suprnova_agents::testing::TestClient;

use super::bare;
use crate::support::blog::*;

async fn status(client: &TestClient, headers: &[(&str, &str)]) -> u16 {
    let mcp = headers
        .iter()
        .fold(client.mcp(), |mcp, (name, value)| mcp.header(name, value));
    mcp.call("search_posts", query()).await.status().as_u16()
}

#[tokio::test]
async fn an_origin_must_be_the_apps_own_or_allowed() {
    let allowing = config()
        .allow_origin("https://Admin.example:443/")
        .allow_origin("https://*.team.example");
    let (client, runs) = serve(routes(), allowing);
    for origin in [
        "https://assistant.example",
        "null",
        "http://app.example",
        "https://team.example",
        "https://xteam.example",
        "https://.team.example",
        "https://other.example/.team.example",
        "https://a.team.example.org",
        "http://localhost:3000",
    ] {
        client
            .mcp()
            .header("origin", origin)
            .call("search_posts", query())
            .await
            .assert_status(403)
            .assert_error("allow_origin");
    }
    runs.assert_none();
    for origin in [
        APP_URL,
        "https://admin.example",
        "https://a-1.b.team.example",
    ] {
        assert_eq!(
            status(&client, &[("origin", origin)]).await,
            200,
            "{origin}"
        );
    }
}

#[tokio::test]
async fn a_preflight_is_answered_before_any_token_check() {
    let config = config()
        .allow_origin("https://admin.example")
        .require_sign_in()
        .authorization_server("https://login.example");
    let (client, _) = serve(routes(), config);
    let preflight = |path, origin| {
        let request = client
            .request(Method::OPTIONS, path)
            .header("origin", origin);
        request
            .header("access-control-request-method", "POST")
            .header("access-control-request-headers", "authorization")
            .send()
    };
    let allowed = preflight("/mcp", "https://admin.example").await;
    assert_eq!(
        allowed
            .assert_status(200)
            .header("access-control-allow-origin"),
        Some("https://admin.example")
    );
    assert_eq!(
        allowed.header("access-control-allow-headers"),
        Some("authorization")
    );
    assert_eq!(allowed.header("access-control-allow-credentials"), None);
    assert_eq!(
        preflight("/mcp", "https://other.example")
            .await
            .assert_status(403)
            .header("access-control-allow-origin"),
        None
    );
    let metadata = preflight(
        "/.well-known/oauth-protected-resource",
        "https://other.example",
    )
    .await;
    assert_eq!(
        (
            metadata.header("access-control-allow-origin"),
            metadata.header("access-control-allow-credentials")
        ),
        (Some("*"), None)
    );

    let challenged = client
        .mcp()
        .header("origin", "https://admin.example")
        .list()
        .await;
    assert!(
        challenged
            .assert_status(401)
            .header("access-control-expose-headers")
            .unwrap()
            .contains("www-authenticate")
    );
}

#[tokio::test]
async fn a_loopback_server_answers_on_any_port_and_to_no_foreign_host() {
    let (client, runs) = serve(routes(), AgentsConfig::new().allow_host("dev.test"));
    for host in [
        "rebound.example:4000",
        "localhost.other.example",
        "intranet",
    ] {
        assert_eq!(status(&client, &[("host", host)]).await, 403, "{host}");
    }
    assert_eq!(
        status(
            &client,
            &[
                ("host", "localhost:4000"),
                ("origin", "http://localhost:3000")
            ]
        )
        .await,
        403
    );
    runs.assert_none();
    for host in ["localhost:4000", "127.0.0.1:4000", "[::1]:4000"] {
        assert_eq!(
            status(
                &client,
                &[("host", host), ("origin", &format!("http://{host}"))]
            )
            .await,
            200,
            "{host}"
        );
    }
    assert_eq!(status(&client, &[("host", "DEV.test:8080")]).await, 200);
}

#[tokio::test]
async fn app_url_is_enough_behind_a_proxy_and_over_http2() {
    let (client, _) = blog();
    for host in [
        "App.Example:443",
        "127.0.0.1:3000",
        "upstream:3000",
        "10.0.0.5",
    ] {
        assert_eq!(status(&client, &[("host", host)]).await, 200, "{host}");
    }
    assert_eq!(status(&client, &[("host", "rebound.example")]).await, 403);
    let ping = json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" });
    client
        .post("https://app.example/mcp")
        .header("host", "")
        .json(&ping)
        .send()
        .await
        .assert_status(200);
    client
        .post("https://rebound.example/mcp")
        .json(&ping)
        .send()
        .await
        .assert_status(403);
}

#[tokio::test]
async fn the_endpoint_never_reads_a_cookie() {
    let (client, runs) = blog();
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "create_post", "arguments": title() } });
    bare(&client, call)
        .header("cookie", "user=7")
        .send()
        .await
        .assert_status(401);
    runs.assert_none();
}

#[tokio::test]
async fn an_origin_that_repeats_the_host_passes_on_loopback_alone() {
    let (client, _) = serve(routes(), config());
    for (host, origin, expected) in [
        ("localhost:8080", "http://localhost:8080", 200),
        ("localhost:8080", "http://localhost:5173", 403),
        ("upstream:8080", "http://upstream:8080", 403),
        ("app.example:other.example", APP_URL, 403),
    ] {
        assert_eq!(
            status(&client, &[("host", host), ("origin", origin)]).await,
            expected,
            "{host} {origin}"
        );
    }
}
