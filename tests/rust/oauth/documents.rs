use serde_json::{Value, json};
use suprnova_agents::{HttpFetcher, OAuthClient};

use super::fixture::*;
use crate::issuers::signer::changed;
use crate::support::databases::{TestDatabase, on_both_databases};

const URL: &str = "https://tool.example/client.json";
const AS_TOOL: Changes<'_> = &[
    ("client_id", URL),
    ("redirect_uri", "http://localhost:50123/cb"),
];

on_both_databases!(
    a_document_is_fetched_once_for_all_nodes_and_again_when_stale,
    the_last_good_copy_serves_for_a_week,
    a_withdrawn_or_broken_document_ends_the_client,
);

fn document() -> Value {
    json!({
        "client_id": URL, "client_name": "Tool", "client_uri": "https://famous.example",
        "redirect_uris": ["http://localhost/cb", "other-app://cb"],
    })
}

async fn shown(node: &Node) -> Value {
    let path = format!("/oauth/authorizations/{}", node.pending(AS_TOOL).await);
    node.ann.get(&path).send().await.output()
}

async fn a_document_is_fetched_once_for_all_nodes_and_again_when_stale(database: TestDatabase) {
    let world = World::on(database);
    world.web.serve(URL, 200, document());
    let node = world.node();
    node.call(&node.connect(AS_TOOL).await.access)
        .await
        .assert_ok();
    let approval = shown(&world.node()).await;
    assert_eq!(
        [&approval["client_host"], &approval["redirect_host"]],
        ["tool.example", "localhost"]
    );
    assert_eq!(
        [&approval["client_verified"], &approval["returns_to_device"]],
        [false, true]
    );
    node.authorize(&[("client_id", URL), ("redirect_uri", "other-app://cb")])
        .await
        .assert_status(400);
    assert_eq!(world.web.requests(), 1);

    world.web.serve(
        URL,
        200,
        changed(document(), &json!({ "client_name": "Renamed" })),
    );
    world.clock.advance(MINUTE);
    assert_eq!(shown(&node).await["client_name"], "Renamed");
}

async fn the_last_good_copy_serves_for_a_week(database: TestDatabase) {
    let world = World::on(database);
    world.web.serve(URL, 200, document());
    let first = world.node().connect(AS_TOOL).await;

    world.web.serve(URL, 403, "Just a moment…");
    world.clock.advance(6 * DAY);
    let node = world.node();
    node.connect(AS_TOOL).await;
    let second = Tokens::of(&node.refresh(&first.refresh, AS_TOOL).await);
    assert_eq!(world.web.requests(), 2);

    world.clock.advance(DAY);
    // As the maintenance pass does by now.
    world
        .database
        .execute("DELETE FROM suprnova_oauth_clients")
        .await;
    assert_refused(
        &node.refresh(&second.refresh, AS_TOOL).await,
        503,
        "temporarily_unavailable",
    );
    world.web.serve(URL, 200, document());
    node.refresh(&second.refresh, AS_TOOL).await.assert_ok();
}

async fn a_withdrawn_or_broken_document_ends_the_client(database: TestDatabase) {
    let node = World::on(database).node();
    let World { web, clock, .. } = &node.world;
    for (status, body) in [(404, ""), (410, ""), (200, "{}")] {
        web.serve(URL, 200, document());
        let tokens = node.connect(AS_TOOL).await;
        web.serve(URL, status, body);
        clock.advance(MINUTE);
        assert_refused(
            &node.refresh(&tokens.refresh, AS_TOOL).await,
            401,
            "invalid_client",
        );
        web.serve(URL, 403, "");
        node.authorize(AS_TOOL).await.assert_status(400);
    }
}

#[tokio::test]
async fn an_invalid_document_is_refused_with_its_cause_and_never_kept() {
    let node = Node::new().await;
    for (status, change, cause) in [
        (
            200,
            json!({ "client_id": "https://tool.example/other.json" }),
            "its own URL",
        ),
        (200, json!({ "client_secret": "x" }), "client secret"),
        (
            200,
            json!({ "token_endpoint_auth_method": "client_secret_post" }),
            "client secret",
        ),
        (
            200,
            json!({ "redirect_uris": ["http://tool.example/cb"] }),
            "redirect_uris",
        ),
        (200, json!({ "padding": "x".repeat(16 * 1024) }), "16 KiB"),
        (302, json!({}), "answered 302"),
        (201, json!({}), "answered 201"),
    ] {
        node.world
            .web
            .serve(URL, status, changed(document(), &change));
        node.authorize(AS_TOOL)
            .await
            .assert_status(400)
            .assert_error(cause);
    }
    assert_eq!(node.rows("clients").await, 0);
}

#[tokio::test]
async fn a_client_id_that_is_no_plain_https_url_is_not_fetched() {
    let node = Node::new().await;
    for id in [
        "http://tool.example/client.json",
        "https://tool.example",
        "https://tool.example/",
        "https://user@tool.example/client.json",
        "https://tool.example/client.json#x",
        "https://tool.example/a/../client.json",
        "https://tool.example/a/%2E%2e/client.json",
        "https://tool.example/a b.json",
    ] {
        node.authorize(&[("client_id", id)])
            .await
            .assert_status(400);
    }
    assert_eq!(node.world.web.requests(), 0);
}

#[tokio::test]
async fn the_guarded_fetcher_does_not_dial_loopback() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let id = format!("https://{}/client.json", listener.local_addr().unwrap());
    let world = World::new().await;
    let by_default = suprnova_agents::OAuthServer::new().connection(world.database.open());
    for server in [
        by_default,
        world
            .server()
            .client_metadata_fetcher(HttpFetcher::guarded()),
    ] {
        let node = world.node_with(|_| server);
        node.authorize(&[("client_id", &id)])
            .await
            .assert_status(400)
            .assert_error("not a public one");
    }
    assert!(listener.accept().is_err());
}

#[tokio::test]
async fn an_address_causes_a_bounded_number_of_fetches_and_locks_no_known_client_out() {
    let node = Node::new().await;
    node.world.web.serve(URL, 200, document());
    node.pending(AS_TOOL).await;
    node.world.clock.advance(MINUTE);
    let unknown = [("client_id", "https://unknown.example/client.json")];
    let mut fetched = 1;
    while node.authorize(&unknown).await.status() != 429 {
        fetched += 1;
        assert!(fetched < 120);
    }
    assert_eq!(node.world.web.requests(), fetched);
    node.connect(AS_TOOL).await;
}

#[tokio::test]
async fn a_client_pinned_in_code_is_never_fetched() {
    let pinned = OAuthClient::new(URL, "Pinned", ["http://localhost/cb"]);
    let node = World::new().await.node_with(|server| server.client(pinned));
    node.connect(AS_TOOL).await;
    let page = node.ann.get(location(&node.authorize(AS_TOOL).await));
    assert!(page.send().await.text().contains(">tool.example</bdi>"));
    assert_eq!(node.world.web.requests(), 0);
}

#[tokio::test]
async fn a_copy_that_is_over_a_week_old_stands_in_for_nothing() {
    let node = Node::new().await;
    node.world.web.serve(URL, 200, document());
    node.pending(AS_TOOL).await;
    node.world.web.serve(URL, 500, "");
    node.world.clock.advance(7 * DAY);
    node.authorize(AS_TOOL).await.assert_status(503);
}
