use serde_json::json;
use suprnova_agents::IdentityType;

use super::fixture::Node;
use super::steps::{DAY, ok, refused, text};
use crate::issuers::signer::Signer;
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    a_revoked_token_ends_and_its_assertion_does_not,
    a_security_event_ends_the_delegation_on_every_node,
    a_user_revokes_only_their_own_agents,
    a_changed_password_ends_the_users_agents,
);

async fn a_revoked_token_ends_and_its_assertion_does_not(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.anonymous().await;
    let tokens = ok(node.exchange(&agent).await);
    for token in [
        text(&tokens["access_token"]),
        text(&tokens["access_token"]),
        "unknown",
    ] {
        let answer = node
            .client
            .post("/oauth/revoke")
            .form(&[("token", token)])
            .send()
            .await;
        assert_eq!(answer.assert_status(200).text(), "");
    }
    node.call(&tokens).await.assert_status(401);
    node.caller(&ok(node.exchange(&agent).await)).await;
    assert_eq!(node.world.reasons("token.revoked"), ["requested"]);
}

async fn a_security_event_ends_the_delegation_on_every_node(database: TestDatabase) {
    let node = Node::on(database);
    let other = node.world.node(|auth| auth);
    let tokens = node.delegate().await;
    for harmless in [
        json!({ "sub": "user-2" }),
        json!({ "events": { "https://other.example/event": {} } }),
    ] {
        other
            .notify(&node.event(&harmless))
            .await
            .assert_status(202);
        node.caller(&tokens).await;
    }
    let event = node.event(&json!({}));
    assert_eq!(
        other
            .notify(&format!("{event}\n"))
            .await
            .assert_status(202)
            .text(),
        ""
    );
    node.assert_cut_off(&tokens).await;

    // The user confirms anew, and a replay of the event does not end the new delegation.
    node.pass(6 * DAY);
    node.run("agents:prune").await;
    let renewed = node.delegate().await;
    node.notify(&event).await.assert_status(202);
    node.caller(&renewed).await;
    node.assert_cut_off(&tokens).await;
    assert_eq!(
        node.world.reasons("registration.revoked"),
        ["security_event"]
    );
}

#[tokio::test]
async fn a_bad_security_event_revokes_nothing() {
    let node = Node::new().await;
    let tokens = node.delegate().await;
    let good = node.event_claims(&json!({}));
    for (event, code) in [
        (
            Signer::new("provider").sign("secevent+jwt", &good),
            "invalid_key",
        ),
        (
            node.world.provider.sign("oauth-id-jag+jwt", &good),
            "invalid_request",
        ),
        (
            node.event(&json!({ "iss": "https://other.example" })),
            "invalid_issuer",
        ),
        (
            node.event(&json!({ "aud": "https://other.example" })),
            "invalid_audience",
        ),
        (node.event(&json!({ "jti": null })), "invalid_request"),
        (node.event(&json!({ "events": null })), "invalid_request"),
        (
            node.event(&json!({ "iat": node.now() - 8 * DAY as i64 })),
            "invalid_request",
        ),
        ("{}".to_owned(), "invalid_request"),
    ] {
        let error = node.notify(&event).await.assert_status(400).json();
        assert!(
            error["err"] == code && error["description"].is_string(),
            "{error}"
        );
    }
    node.notify(&"x".repeat(16 * 1024 + 1))
        .await
        .assert_status(413);
    node.caller(&tokens).await;
}

#[tokio::test]
async fn turning_id_jags_off_ends_their_agents_and_the_event_route() {
    let node = Node::new().await;
    let tokens = node.delegate().await;
    let off = node
        .world
        .node(|auth| auth.disable(IdentityType::IdentityAssertion));
    off.assert_cut_off(&tokens).await;
    off.notify(&node.event(&json!({}))).await.assert_status(404);
}

async fn a_user_revokes_only_their_own_agents(database: TestDatabase) {
    let node = Node::on(database);
    let tokens = node.delegate().await;
    let id = node.caller(&tokens).await["id"].take();
    let is_listed = async |user: &str| {
        let page = node
            .client
            .acting_as(user)
            .get("/oauth/connected")
            .send()
            .await;
        page.assert_status(200).text().contains(text(&id))
    };
    let revoke = async |user: &str| {
        let request = node.client.acting_as(user).post("/oauth/connected");
        request
            .form(&[("agent", text(&id))])
            .send()
            .await
            .assert_status(303);
    };
    revoke("bob").await;
    assert_eq!(
        [is_listed("ann").await, is_listed("bob").await],
        [true, false]
    );
    node.caller(&tokens).await;

    revoke("ann").await;
    node.assert_cut_off(&tokens).await;
    assert!(!is_listed("ann").await);
    refused(
        node.assert_identity(json!({})).await,
        401,
        "interaction_required",
    );
}

async fn a_changed_password_ends_the_users_agents(database: TestDatabase) {
    let node = Node::on(database);
    let (vouched, claimed) = (
        node.delegate().await,
        node.claim(&node.anonymous().await, "ann").await,
    );
    let uncollected = node.for_email("ann@example.com").await;
    ok(node.confirm("ann", &uncollected["claim"]).await);
    let bobs = node.claim(&node.anonymous().await, "bob").await;

    node.world.users.change_password("ann");
    let page = node
        .client
        .acting_as("ann")
        .get("/oauth/connected")
        .send()
        .await;
    assert!(!page.text().contains("reg_"));
    node.call(&vouched).await.assert_status(401);
    refused(
        node.assert_identity(json!({})).await,
        401,
        "interaction_required",
    );
    node.assert_cut_off(&vouched).await;
    node.assert_cut_off(&claimed).await;
    refused(node.poll(&uncollected).await, 400, "expired_token");
    assert_eq!(
        node.world.reasons("registration.revoked"),
        ["account_changed"; 3]
    );

    node.caller(&bobs).await;
    node.world.users.delete("bob");
    node.assert_cut_off(&bobs).await;
}

#[tokio::test]
async fn an_event_that_cannot_be_checked_now_asks_to_be_sent_again() {
    let node = Node::new().await;
    node.world.web.serve(super::fixture::PROVIDER_KEYS, 500, "");
    node.notify(&node.event(&json!({})))
        .await
        .assert_status(503);
}

#[tokio::test]
async fn an_event_stays_spent_until_it_is_too_old_and_not_for_ever() {
    let node = Node::new().await;
    let event = node.event(&json!({}));
    node.notify(&event).await.assert_status(202);
    let tokens = node.delegate().await;
    node.pass(7 * DAY - 10);
    node.run("agents:prune").await;
    node.notify(&event).await.assert_status(202);
    ok(node.exchange(&tokens).await);
    node.pass(DAY);
    node.run("agents:prune").await;
    assert_eq!(node.count("suprnova_agent_replays").await, 0);
}
