use serde_json::json;
use suprnova_agents::Scope;

use super::fixture::{APP, Node, World, routes};
use super::steps::{DAY, EXCHANGE, HOUR, POLL, jwt_part, ok, refused, text};
use crate::issuers::signer::Signer;
use crate::support::databases::{TestDatabase, on_both_databases};
use crate::support::scope::{POSTS_DELETE, POSTS_READ, POSTS_WRITE};

on_both_databases!(only_the_newest_hundred_tokens_are_kept);

#[tokio::test]
async fn an_assertion_buys_hour_long_tokens_until_it_expires() {
    let node = Node::new().await;
    let held = node.claim(&node.anonymous().await, "ann").await;
    let answer = node.exchange(&held).await;
    assert_eq!(
        [answer.header("cache-control"), answer.header("pragma")],
        [Some("no-store"), Some("no-cache")]
    );
    let tokens = ok(answer);
    let expected = json!({ "access_token": tokens["access_token"], "token_type": "Bearer", "expires_in": 3600, "scope": "posts:read posts:write" });
    assert_eq!(tokens, expected);

    node.pass(HOUR);
    node.call(&tokens).await.assert_status(401);
    node.pass(29 * DAY);
    node.run("agents:prune").await;
    node.caller(&ok(node.exchange(&held).await)).await;
    node.pass(DAY);
    node.assert_cut_off(&held).await;
}

#[tokio::test]
async fn only_our_own_assertion_is_exchanged() {
    let node = Node::new().await;
    let assertion = node.anonymous().await["identity_assertion"].take();
    let forger = Signer::new(text(&jwt_part(&assertion, 0)["kid"]));
    let forged = forger.sign("oauth-id-jag+jwt", &jwt_part(&assertion, 1));
    for (assertion, cause) in [
        (forged, "signature"),
        (node.id_jag(&json!({})), "goes there first"),
        ("x".into(), "well-formed"),
    ] {
        let error = refused(
            node.exchange(&json!({ "identity_assertion": assertion }))
                .await,
            400,
            "invalid_grant",
        );
        assert!(text(&error["error_description"]).contains(cause), "{error}");
    }
    refused(
        node.token_request(&[("grant_type", EXCHANGE)]).await,
        400,
        "invalid_request",
    );
    node.call(&json!({ "access_token": assertion }))
        .await
        .assert_status(401);
    assert_eq!(node.count("suprnova_agent_tokens").await, 0);
}

#[tokio::test]
async fn a_token_is_bound_to_its_resource_and_may_ask_for_fewer_scopes() {
    let node = Node::new().await;
    let agent = node.for_email("ann@example.com").await;
    ok(node.confirm("ann", &agent["claim"]).await);
    let poll = async |more: &[(&str, &str)]| {
        node.token_request(
            &[
                &[
                    ("grant_type", POLL),
                    ("claim_token", text(&agent["claim_token"])),
                ],
                more,
            ]
            .concat(),
        )
        .await
    };
    refused(
        poll(&[("resource", "https://other.example/mcp")]).await,
        400,
        "invalid_target",
    );
    refused(
        poll(&[("scope", "posts:delete")]).await,
        400,
        "invalid_scope",
    );

    let tokens = ok(poll(&[
        ("resource", &format!("{APP}/mcp/other")),
        ("scope", "openid posts:read"),
    ])
    .await);
    node.call(&tokens).await.assert_status(401);
    let other = node
        .client
        .mcp()
        .at("/mcp/other")
        .bearer(text(&tokens["access_token"]));
    assert_eq!(
        other.call("describe_agent", json!({})).await.output()["scopes"],
        json!(["posts:read"])
    );
}

#[tokio::test]
async fn by_default_an_agent_holds_no_scope_and_then_all() {
    let world = World::new(TestDatabase::sqlite().await);
    let node = world.serve(routes(), world.config(world.defaults()));
    let agent = node.anonymous().await;
    assert_eq!(
        node.caller(&ok(node.exchange(&agent).await)).await["scopes"],
        json!([])
    );
    let all: Vec<_> = suprnova_agents::declared_scopes()
        .iter()
        .map(Scope::name)
        .collect();
    assert_eq!(
        node.caller(&node.claim(&agent, "ann").await).await["scopes"],
        json!(all)
    );
}

#[tokio::test]
async fn narrowing_applies_at_once_and_widening_only_to_later_registrations() {
    let node = Node::new().await;
    let narrow = node
        .world
        .node(|auth| auth.pre_claim_scopes([]).post_claim_scopes([POSTS_READ]));
    let wide = node
        .world
        .node(|auth| auth.post_claim_scopes([POSTS_READ, POSTS_WRITE, POSTS_DELETE]));
    let (claimed, waiting) = (
        node.claim(&node.anonymous().await, "ann").await,
        node.anonymous().await,
    );
    assert_eq!(
        narrow.caller(&claimed).await["scopes"],
        json!(["posts:read"])
    );
    assert_eq!(
        narrow.caller(&ok(node.exchange(&waiting).await)).await["scopes"],
        json!([])
    );

    assert_eq!(
        ok(wide.exchange(&claimed).await)["scope"],
        "posts:read posts:write"
    );
    assert_eq!(
        wide.claim(&waiting, "ann").await["scope"],
        "posts:read posts:write"
    );
    assert_eq!(
        wide.claim(&wide.anonymous().await, "ann").await["scope"],
        "posts:read posts:write posts:delete"
    );
}

#[tokio::test]
async fn an_agent_never_gains_a_scope_that_its_claim_page_did_not_show() {
    let node = Node::new().await;
    let narrow = node.world.node(|auth| auth.post_claim_scopes([POSTS_READ]));
    let held = narrow.claim(&node.anonymous().await, "ann").await;
    assert_eq!(ok(node.exchange(&held).await)["scope"], "posts:read");
}

async fn only_the_newest_hundred_tokens_are_kept(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.anonymous().await;
    let mut tokens = Vec::new();
    for _ in 0..101 {
        tokens.push(ok(node.exchange(&agent).await));
        node.pass(1);
    }
    assert_eq!(node.count("suprnova_agent_tokens").await, 100);
    node.call(&tokens[0]).await.assert_status(401);
    node.caller(&tokens[1]).await;
}

#[tokio::test]
async fn a_store_that_is_down_refuses_and_revokes_nothing() {
    let node = Node::new().await;
    let held = node.claim(&node.anonymous().await, "ann").await;
    node.world.users.set_down(true);
    node.call(&held).await.assert_status(503);
    refused(node.exchange(&held).await, 503, "temporarily_unavailable");
    node.world.users.set_down(false);

    let rename = async |from, to| {
        node.world
            .database
            .execute(&format!("ALTER TABLE {from} RENAME TO {to}"))
            .await
    };
    rename("suprnova_agent_registrations", "away").await;
    node.call(&held).await.assert_status(503);
    refused(
        node.register(json!({ "type": "anonymous" })).await,
        503,
        "temporarily_unavailable",
    );
    rename("away", "suprnova_agent_registrations").await;
    node.caller(&held).await;
}

#[tokio::test]
async fn an_assertion_expires_though_its_delegation_lasts() {
    let node = Node::new().await;
    let held = node.delegate().await;
    node.pass(30 * DAY - HOUR);
    ok(node.exchange(&held).await);
    node.pass(HOUR);
    refused(node.exchange(&held).await, 400, "invalid_grant");
    ok(node.assert_identity(json!({})).await);
}

/// An exchange that raced the claim would leave such a token.
#[tokio::test]
async fn a_token_issued_to_the_unclaimed_agent_never_acts_for_its_user() {
    let node = Node::new().await;
    let tokens = node.claim(&node.anonymous().await, "ann").await;
    node.caller(&tokens).await;
    node.world
        .database
        .execute("UPDATE suprnova_agent_tokens SET user_id = NULL")
        .await;
    node.call(&tokens).await.assert_status(401);
}

#[tokio::test]
async fn an_unknown_grant_is_no_agents_grant() {
    let node = Node::new().await;
    let agent = node.anonymous().await;
    let form = [
        ("grant_type", "other"),
        ("assertion", text(&agent["identity_assertion"])),
    ];
    refused(
        node.token_request(&form).await,
        400,
        "unsupported_grant_type",
    );
}

#[tokio::test]
async fn only_an_anonymous_agent_gets_a_token_before_its_claim() {
    let node = Node::new().await;
    let agent = node.anonymous().await;
    let change = format!(
        "UPDATE {} SET identity_type = 'service_auth'",
        super::fixture::REGISTRATIONS
    );
    node.world.database.execute(&change).await;
    refused(node.exchange(&agent).await, 400, "invalid_grant");
}

#[tokio::test]
async fn another_jwt_under_our_key_is_no_assertion() {
    let signer = crate::issuers::signer::Signer::new("own");
    let node = Node::with(|auth| auth.signing_key("own", signer.pem())).await;
    let claims = jwt_part(&node.anonymous().await["identity_assertion"], 1);
    let mut elsewhere = claims.clone();
    elsewhere["aud"] = "https://other.example".into();
    let exchange = async |typ, claims| {
        let holder = json!({ "identity_assertion": signer.sign(typ, claims) });
        node.exchange(&holder).await.status()
    };
    let typ = "oauth-id-jag+jwt";
    assert_eq!(exchange("JWT", &claims).await, 400);
    assert_eq!(exchange(typ, &elsewhere).await, 400);
    assert_eq!(exchange(typ, &claims).await, 200);
}
