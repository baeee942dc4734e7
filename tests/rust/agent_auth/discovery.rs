use serde_json::json;
use suprnova_agents::IdentityType;

use super::fixture::{APP, Node, PROVIDER, World, routes};
use super::steps::{EXCHANGE, ID_JAG, POLL, REVOKED, ok, text};
use crate::support::databases::TestDatabase;

const METADATA: &str = "/.well-known/oauth-authorization-server";

#[tokio::test]
async fn the_metadata_describes_what_is_on() {
    let node = Node::new().await;
    let metadata = ok(node.client.get(METADATA).send().await);
    let expected = json!({
        "skill": format!("{APP}/auth.md"),
        "identity_endpoint": format!("{APP}/agent/identity"),
        "claim_endpoint": format!("{APP}/agent/identity/claim"),
        "events_endpoint": format!("{APP}/agent/event/notify"),
        "identity_types_supported": ["anonymous", "service_auth", "identity_assertion"],
        "identity_assertion": { "assertion_types_supported": [ID_JAG] },
        "events_supported": [REVOKED],
    });
    assert_eq!(metadata["agent_auth"], expected);
    assert_eq!(
        metadata["grant_types_supported"],
        json!(["authorization_code", "refresh_token", EXCHANGE, POLL])
    );
    assert_eq!(metadata["resource"], format!("{APP}/mcp"));

    let keys = ok(node
        .client
        .get(text(&metadata["jwks_uri"]).strip_prefix(APP).unwrap())
        .send()
        .await);
    let mut members: Vec<_> = keys["keys"][0].as_object().unwrap().keys().collect();
    members.sort();
    assert_eq!(members, ["alg", "crv", "kid", "kty", "use", "x", "y"]);
}

#[tokio::test]
async fn the_document_is_written_from_the_configuration() {
    let node = Node::with(|auth| auth.service_name("Ann's <b>\n# a|b\u{202e}")).await;
    let answer = node.client.get("/auth.md").send().await;
    assert_eq!(
        answer.header("content-type"),
        Some("text/markdown; charset=utf-8")
    );
    let all_on = answer.text();
    for line in [
        "# auth.md for Ann's \\<b> # a\\|b\n",
        "| `posts:write` | Create and edit your posts | no | yes |",
        "| Acme \\<AI> | https://agents.example |",
        "lasts 10 minutes and allows 5 tries",
        "### anonymous",
    ] {
        assert!(all_on.contains(line), "no {line:?} in {all_on}");
    }
    assert!(!all_on.contains("posts:delete"));

    let fewer = node.world.node(|auth| {
        auth.disable(IdentityType::Anonymous)
            .disable(IdentityType::IdentityAssertion)
    });
    let document = fewer
        .client
        .get("/auth.md")
        .send()
        .await
        .text()
        .into_owned();
    assert!(document.contains("### service_auth"));
    assert!(
        !["### anonymous", PROVIDER, "/event/notify"]
            .iter()
            .any(|gone| document.contains(gone))
    );
    let block = ok(fewer.client.get(METADATA).send().await)["agent_auth"].take();
    assert_eq!(
        (
            &block["identity_types_supported"],
            block.get("events_endpoint")
        ),
        (&json!(["service_auth"]), None)
    );
}

#[tokio::test]
async fn every_url_follows_the_apps_prefix_and_the_moved_routes() {
    let world = World::new(TestDatabase::sqlite().await);
    let moved = world
        .agent_auth()
        .route_prefix("/bots/")
        .document_path("/docs/auth.md");
    let node = world.serve(
        routes(),
        world.config(moved).app_url("https://app.example/team"),
    );
    let block = ok(node.client.get(&format!("/team{METADATA}")).send().await)["agent_auth"].take();
    assert_eq!(block["skill"], "https://app.example/team/docs/auth.md");

    let document = node
        .client
        .get("/team/docs/auth.md")
        .send()
        .await
        .text()
        .into_owned();
    assert!(document.contains("curl https://app.example/team/bots/identity "));
    assert_eq!(
        document.matches(APP).count(),
        document.matches("https://app.example/team/").count()
    );

    let body = json!({ "type": "service_auth", "login_hint": "ann@example.com" });
    let agent = ok(node
        .client
        .post("/team/bots/identity")
        .json(&body)
        .send()
        .await);
    let link = text(&agent["claim"]["verification_uri"])
        .strip_prefix(APP)
        .unwrap();
    let page = node.client.acting_as("ann").get(link).send().await;
    assert!(
        page.assert_status(200)
            .text()
            .contains(r#"action="/team/bots/claim?"#)
    );
}
