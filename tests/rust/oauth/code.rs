use super::fixture::*;
use crate::support::blog::APP_URL;
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    a_code_becomes_a_token_that_acts_as_the_user,
    a_wrong_exchange_spends_nothing,
    a_second_exchange_revokes_what_the_first_issued,
    of_fifty_exchanges_at_once_on_two_nodes_one_succeeds,
    a_code_ends_with_time_or_a_password_change,
    of_many_decisions_at_once_one_counts,
    a_user_keeps_twenty_pending_authorizations,
);

async fn a_code_becomes_a_token_that_acts_as_the_user(database: TestDatabase) {
    let world = World::on(database);
    let id = world.node().pending(&[]).await;
    let back = query_of(&world.node().decide(&id, "approve").await);
    assert_eq!([&back["state"], &back["iss"]], ["a b&c", APP_URL]);

    let answer = world.node().exchange(&back["code"], &[]).await;
    assert_eq!(answer.header("cache-control"), Some("no-store"));
    assert_eq!(answer.json()["token_type"], "Bearer");
    assert_eq!(answer.json()["expires_in"], 3600);
    let tokens = Tokens::of(&answer);
    assert_eq!(tokens.scope, "posts:read posts:write");
    assert_eq!(
        world.node().call(&tokens.access).await.output()["author"],
        "ann"
    );
}

async fn a_wrong_exchange_spends_nothing(database: TestDatabase) {
    let node = World::on(database).node();
    let code = node.code(&[]).await;
    let other_verifier = "a".repeat(43);
    for (change, status, error) in [
        (
            ("code_verifier", other_verifier.as_str()),
            400,
            "invalid_grant",
        ),
        (("code_verifier", CHALLENGE), 400, "invalid_grant"),
        (("code_verifier", "short"), 400, "invalid_request"),
        (("code_verifier", ""), 400, "invalid_request"),
        (
            ("redirect_uri", "https://editor.example/other"),
            400,
            "invalid_grant",
        ),
        (("client_id", "other"), 400, "invalid_grant"),
        (("client_id", "nobody"), 401, "invalid_client"),
        (("client_id", ""), 400, "invalid_request"),
        (
            ("resource", "https://other.example/mcp"),
            400,
            "invalid_target",
        ),
        (("code", "sna_ac_unknown"), 400, "invalid_grant"),
        (("code", ""), 400, "invalid_request"),
        (("grant_type", "password"), 400, "unsupported_grant_type"),
        (("grant_type", ""), 400, "invalid_request"),
    ] {
        assert_refused(&node.exchange(&code, &[change]).await, status, error);
    }
    assert_eq!(node.rows("grants").await + node.rows("tokens").await, 0);
    node.exchange(&code, &[]).await.assert_ok();
}

async fn a_second_exchange_revokes_what_the_first_issued(database: TestDatabase) {
    let node = World::on(database).node();
    let code = node.code(&[]).await;
    let tokens = Tokens::of(&node.exchange(&code, &[]).await);

    let without_verifier = node
        .exchange(&code, &[("code_verifier", &"a".repeat(43))])
        .await;
    assert_refused(&without_verifier, 400, "invalid_grant");
    node.call(&tokens.access).await.assert_ok();

    node.world.clock.advance(6 * MINUTE);
    assert_refused(&node.exchange(&code, &[]).await, 400, "invalid_grant");
    node.call(&tokens.access).await.assert_status(401);
    assert_refused(
        &node.refresh(&tokens.refresh, &[]).await,
        400,
        "invalid_grant",
    );
}

async fn of_fifty_exchanges_at_once_on_two_nodes_one_succeeds(database: TestDatabase) {
    let world = World::on(database);
    let nodes = [world.node(), world.node()];
    let code = nodes[0].code(&[]).await;
    let answers = at_once(50, |n| {
        let (node, code) = (nodes[n % 2].clone(), code.clone());
        async move { node.exchange(&code, &[]).await }
    });
    let won = winners(&answers.await);
    assert_eq!((won.len(), nodes[0].rows("grants").await), (1, 1));
    nodes[0].call(&won[0].access).await.assert_status(401);
}

async fn a_code_ends_with_time_or_a_password_change(database: TestDatabase) {
    let node = World::on(database).node();
    let code = node.code(&[]).await;
    node.world.clock.advance(5 * MINUTE);
    assert_refused(&node.exchange(&code, &[]).await, 400, "invalid_grant");

    let (code, pending) = (node.code(&[]).await, node.pending(&[]).await);
    node.world.users.change_password("ann");
    assert_refused(&node.exchange(&code, &[]).await, 400, "invalid_grant");
    node.decide(&pending, "approve").await.assert_status(404);
    assert_eq!(node.rows("grants").await, 0);
}

async fn of_many_decisions_at_once_one_counts(database: TestDatabase) {
    let node = World::on(database).node();
    for decisions in [
        ["approve", "approve"],
        ["deny", "deny"],
        ["deny", "approve"],
    ] {
        let id = node.pending(&[]).await;
        let answers = at_once(20, |n| {
            let (node, id) = (node.clone(), id.clone());
            async move { node.decide(&id, decisions[n % 2]).await }
        });
        let mut statuses: Vec<_> = answers
            .await
            .iter()
            .map(|answer| answer.status().as_u16())
            .collect();
        statuses.sort_unstable();
        assert_eq!(statuses, [&[303][..], &[404; 19]].concat());
    }
}

async fn a_user_keeps_twenty_pending_authorizations(database: TestDatabase) {
    let node = World::on(database).node();
    let (code, first) = (node.code(&[]).await, node.pending(&[]).await);
    node.guest
        .acting_as("bob")
        .get(&authorize_path(&[]))
        .send()
        .await;
    node.world.clock.advance(MINUTE);
    for _ in 0..25 {
        node.pending(&[]).await;
    }
    assert_eq!(
        node.rows("authorizations WHERE code_digest IS NULL").await,
        20 + 1
    );
    node.decide(&first, "approve").await.assert_status(404);
    node.exchange(&code, &[]).await.assert_ok();
}

#[tokio::test]
async fn a_body_that_is_no_small_form_is_refused_with_its_cause() {
    let node = Node::new().await;
    for endpoint in ["/oauth/token", "/oauth/revoke", "/oauth/register"] {
        let large = node
            .guest
            .post(endpoint)
            .body("a".repeat(16 * 1024 + 1))
            .send()
            .await;
        assert_refused(&large, 413, "invalid_request");
        assert_refused(
            &node.guest.get(endpoint).send().await,
            405,
            "invalid_request",
        );
    }
    let json = node
        .guest
        .post("/oauth/token")
        .body(r#"{"grant_type":"refresh_token"}"#);
    json.send()
        .await
        .assert_status(400)
        .assert_error("x-www-form-urlencoded");
    let twice = node.exchange("", &[("code", "a"), ("code", "b")]).await;
    twice.assert_status(400).assert_error("more than once");
}

#[tokio::test]
async fn a_form_may_start_with_a_byte_order_mark() {
    let request = Node::new().await.guest.post("/oauth/token");
    let answer = request.body("\u{feff}grant_type=password").send().await;
    assert_refused(&answer, 400, "unsupported_grant_type");
}

#[tokio::test]
async fn a_challenge_and_a_verifier_keep_to_their_alphabets() {
    let node = Node::new().await;
    let odd = "+".repeat(43);
    let refused = node.authorize(&[("code_challenge", &odd)]).await;
    assert_eq!(query_of(&refused)["error"], "invalid_request");
    let code = node.code(&[]).await;
    assert_refused(
        &node.exchange(&code, &[("code_verifier", &odd)]).await,
        400,
        "invalid_request",
    );
}

#[tokio::test]
async fn only_a_client_that_tried_the_header_is_challenged() {
    let answer = Node::new()
        .await
        .exchange("code", &[("client_id", "nobody")])
        .await;
    assert_eq!(answer.assert_status(401).header("www-authenticate"), None);
}
