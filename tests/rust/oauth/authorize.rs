use serde_json::json;
use suprnova_agents::CallLimit;

use super::fixture::*;
use crate::support::blog::APP_URL;

#[tokio::test]
async fn a_guest_signs_in_and_comes_back_to_the_same_request() {
    let node = Node::new().await;
    let path = authorize_path(&[]);
    let answer = node.guest.get(&path).send().await;
    assert!(location(&answer).starts_with("/login?return_to="));
    assert_eq!(query_of(&answer)["return_to"], path);
    assert_eq!(node.rows("authorizations").await, 0);

    let node = node
        .world
        .node_with(|server| server.sign_in("/in?via=mcp").return_to("next"));
    let answer = node.guest.get(&path).send().await;
    assert!(location(&answer).starts_with("/in?via=mcp&next=%2Foauth"));
}

#[tokio::test]
async fn a_guest_is_never_redirected_to_a_client() {
    let node = Node::new().await;
    let answer = node
        .guest
        .get(&authorize_path(&[("code_challenge", "")]))
        .send()
        .await;
    assert!(location(&answer).starts_with("/login?"));
}

#[tokio::test]
async fn an_unknown_client_or_redirect_uri_gets_a_page_and_no_redirect() {
    let node = Node::new().await;
    let long = "x".repeat(17_000);
    for (change, status, cause) in [
        (("client_id", "client_gone"), 400, "not registered"),
        (("client_id", ""), 400, "client_id is missing"),
        (("client_id", "a\0b"), 400, "NUL"),
        (
            ("redirect_uri", "https://editor.example/callback/"),
            400,
            "redirect_uri",
        ),
        (
            ("redirect_uri", "https://editor.example/callback?x=1"),
            400,
            "redirect_uri",
        ),
        (
            ("redirect_uri", "https://editor.example:8443/callback"),
            400,
            "redirect_uri",
        ),
        (
            ("redirect_uri", "https://EDITOR.example/callback"),
            400,
            "redirect_uri",
        ),
        (("state", &long), 414, "16 KiB"),
    ] {
        for browser in [&node.guest, &node.ann] {
            let page = browser.get(&authorize_path(&[change])).send().await;
            page.assert_status(status)
                .assert_error(cause)
                .assert_error("add it again");
            assert_eq!(page.header("location"), None);
            assert!(
                page.header("content-type")
                    .unwrap()
                    .starts_with("text/html")
            );
        }
    }
    assert_eq!(node.rows("authorizations").await, 0);
}

#[tokio::test]
async fn other_faults_go_back_to_the_client_with_state_and_iss() {
    let node = Node::new().await;
    let cases: [(Changes<'_>, _); 9] = [
        (&[("response_type", "token")], "unsupported_response_type"),
        (&[("response_type", "")], "invalid_request"),
        (&[("code_challenge", "")], "invalid_request"),
        (&[("code_challenge", "short")], "invalid_request"),
        (&[("code_challenge_method", "plain")], "invalid_request"),
        (&[("code_challenge_method", "")], "invalid_request"),
        (
            &[("scope", "posts:read"), ("scope", "posts:write")],
            "invalid_request",
        ),
        (
            &[("resource", "https://other.example/mcp")],
            "invalid_target",
        ),
        (
            &[
                ("resource", "https://app.example/mcp"),
                ("resource", "https://app.example/x"),
            ],
            "invalid_target",
        ),
    ];
    for (changes, error) in cases {
        let answer = node.authorize(changes).await;
        assert!(location(&answer).starts_with(&format!("{CALLBACK}?")));
        let query = query_of(&answer);
        assert_eq!(
            [&query["error"], &query["state"], &query["iss"]],
            [error, "a b&c", APP_URL]
        );
    }
    assert_eq!(node.rows("authorizations").await, 0);
}

#[tokio::test]
async fn what_real_clients_add_or_leave_out_is_accepted() {
    let node = Node::new().await;
    for change in [
        ("resource", "HTTPS://APP.EXAMPLE:443/mcp/"),
        ("prompt", "consent"),
        ("redirect_uri", ""),
        ("state", ""),
    ] {
        node.call(&node.connect(&[change]).await.access)
            .await
            .assert_ok();
    }
    let padded = node
        .code(&[("code_challenge", &format!("{CHALLENGE}="))])
        .await;
    node.exchange(&padded, &[]).await.assert_ok();
}

#[tokio::test]
async fn a_loopback_redirect_uri_may_change_only_its_port() {
    let node = Node::new().await;
    for (registered, presented, accepted) in [
        ("http://localhost/cb", "http://localhost:50123/cb", true),
        (
            "http://127.0.0.1:80/cb?a=1",
            "http://127.0.0.1:9/cb?a=1",
            true,
        ),
        ("http://[::1]/cb", "http://[::1]:50123/cb", true),
        ("http://localhost/cb", "http://127.0.0.1:50123/cb", false),
        (
            "http://localhost/cb",
            "http://localhost.other.example/cb",
            false,
        ),
        (
            "http://localhost/cb",
            "http://localhost:1@other.example/cb",
            false,
        ),
        ("http://localhost/cb", "http://localhost:1/x/../cb", false),
        ("http://localhost/cb", "http://localhost:1/cb#x", false),
        ("https://localhost/cb", "https://localhost:1/cb", false),
    ] {
        let id = node.register_public("Native", registered).await;
        let changes = [("client_id", id.as_str()), ("redirect_uri", presented)];
        if accepted {
            let answer = node.decide(&node.pending(&changes).await, "approve").await;
            assert!(location(&answer).starts_with(presented));
            node.exchange(&query_of(&answer)["code"], &changes)
                .await
                .assert_ok();
        } else {
            node.authorize(&changes).await.assert_status(400);
        }
    }
}

#[tokio::test]
async fn unknown_scopes_are_dropped_and_nothing_left_means_the_default() {
    let world = World::new().await;
    let node = world.node_with(|server| server.default_scopes(["posts:read"]));
    for (asked, granted) in [
        ("posts:write  offline_access posts:write", "posts:write"),
        ("openid email", "posts:read"),
        ("", "posts:read"),
    ] {
        assert_eq!(node.connect(&[("scope", asked)]).await.scope, granted);
    }
    let every: Vec<_> = suprnova_agents::declared_scopes()
        .iter()
        .map(|scope| scope.name())
        .collect();
    assert_eq!(
        world.node().connect(&[("scope", "")]).await.scope,
        every.join(" ")
    );
}

#[tokio::test]
async fn a_scheme_that_is_no_longer_allowed_stops_working() {
    let world = World::new().await;
    let node = world.node_with(|server| server.allow_redirect_scheme("Zed://"));
    let id = node.register_public("Zed", "zed://auth/cb").await;
    let changes = [
        ("client_id", id.as_str()),
        ("redirect_uri", "zed://auth/cb"),
    ];
    node.connect(&changes).await;
    world
        .node()
        .authorize(&changes)
        .await
        .assert_status(400)
        .assert_error("allow_redirect_scheme");
}

#[tokio::test]
async fn a_users_requests_are_limited_and_answered_with_a_page() {
    let node = World::new()
        .await
        .node_with(|server| server.user_limit(CallLimit::per_hour(1)));
    let id = node.pending(&[]).await;
    let page = node.authorize(&[]).await;
    assert!(page.assert_status(429).header("retry-after").is_some());
    node.guest
        .acting_as("bob")
        .get(&authorize_path(&[]))
        .send()
        .await
        .assert_status(303);
    let shown = node
        .ann
        .get(&format!("/oauth/authorizations/{id}"))
        .send()
        .await
        .output();
    assert_eq!(shown["client_name"], json!("Editor"));
}

#[tokio::test]
async fn a_fault_sends_nobody_to_a_strangers_site_unasked() {
    let node = Node::new().await;
    for (uri, status) in [
        ("https://stranger.example/cb", 400),
        ("http://localhost/cb", 303),
    ] {
        let id = node.register_public("Any", uri).await;
        let changes = [
            ("client_id", id.as_str()),
            ("redirect_uri", uri),
            ("response_type", "token"),
        ];
        let answer = node.authorize(&changes).await;
        assert_eq!(
            answer.assert_status(status).header("location").is_some(),
            status == 303
        );
    }
}
