use serde_json::{Value, json};
use suprnova_agents::Account;

use super::fixture::Node;
use super::steps::{DAY, MINUTE, attempt_token, jwt_part, ok, refused, text, wrong_code};
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    a_claim_binds_the_agent_and_ends_what_it_held,
    five_wrong_codes_end_an_attempt,
    a_new_attempt_ends_the_last,
    a_dump_holds_no_usable_secret,
);

const ANN: &str = "ann@example.com";

async fn a_claim_binds_the_agent_and_ends_what_it_held(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.anonymous().await;
    let before = ok(node.exchange(&agent).await);
    let started = ok(node.ask_claim(&agent, ANN).await);
    assert_eq!(started["status"], "initiated");
    assert!(text(&started["claim_attempt_id"]).starts_with("cla_"));
    let ceremony = &started["claim_attempt"];

    let done = ok(node.confirm("ann", ceremony).await);
    assert_eq!(
        done,
        json!({ "status": "claimed", "registration_id": agent["registration_id"] })
    );
    node.call(&before).await.assert_status(401);
    refused(node.exchange(&agent).await, 400, "invalid_grant");
    refused(node.confirm("ann", ceremony).await, 404, "not_found");
    refused(
        node.ask_claim(&agent, "bob@example.com").await,
        409,
        "claimed_or_in_flight",
    );

    let after = ok(node.poll(&agent).await);
    let expected = json!({ "id": agent["registration_id"], "claimed": true, "user": "ann", "scopes": ["posts:read", "posts:write"] });
    assert_eq!(node.caller(&after).await, expected);
    assert_eq!(
        node.caller(&ok(node.exchange(&after).await)).await,
        expected
    );
    let claims = jwt_part(&after["identity_assertion"], 1);
    assert_eq!(
        (&claims["email"], &claims["email_verified"]),
        (&json!(ANN), &json!(true))
    );
    refused(node.poll(&agent).await, 400, "expired_token");
    refused(
        node.ask_claim(&agent, ANN).await,
        409,
        "claimed_or_in_flight",
    );
}

async fn five_wrong_codes_end_an_attempt(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.for_email(ANN).await;
    let ceremony = &agent["claim"];
    let blank = refused(node.enter("ann", ceremony, " ").await, 400, "wrong_code");
    assert_eq!(blank["attempts_remaining"], 5);
    for remaining in (0..5).rev() {
        let wrong = refused(
            node.enter("ann", ceremony, &wrong_code(ceremony)).await,
            400,
            "wrong_code",
        );
        assert_eq!(wrong["attempts_remaining"], remaining);
    }
    refused(node.confirm("ann", ceremony).await, 410, "ended");
    refused(node.poll(&agent).await, 400, "expired_token");
    assert_eq!(node.world.claims(), []);
    assert_eq!(
        node.caller(&node.claim(&agent, "ann").await).await["user"],
        "ann"
    );
}

async fn a_new_attempt_ends_the_last(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.anonymous().await;
    let first = node.ceremony(&agent, ANN).await;
    // The shape of auth.md v0.7.0.
    let body = json!({ "type": "login_hint", "claim_token": agent["claim_token"], "login_hint": "bob@example.com" });
    let second = ok(node
        .client
        .post("/agent/identity/claim")
        .json(&body)
        .send()
        .await);
    refused(node.confirm("ann", &first).await, 404, "not_found");
    ok(node.confirm("bob", &second["claim_attempt"]).await);
}

async fn a_dump_holds_no_usable_secret(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.anonymous().await;
    let tokens = ok(node.exchange(&agent).await);
    let ceremony = node.ceremony(&agent, ANN).await;
    let (dump, audit) = (
        node.world.database.dump().await,
        format!("{:?}", node.world.audit()),
    );
    let secrets = [
        &agent["claim_token"],
        &agent["identity_assertion"],
        &tokens["access_token"],
    ]
    .map(text);
    for kept in [dump, audit] {
        assert!(kept.contains(text(&agent["registration_id"])));
        assert!(
            !kept.contains(attempt_token(&ceremony))
                && !secrets.iter().any(|secret| kept.contains(secret))
        );
        // Only a whole run of digits, since a stored time may hold any six.
        assert!(
            !kept
                .split(|c: char| !c.is_ascii_digit())
                .any(|digits| digits == ceremony["user_code"])
        );
    }
}

#[tokio::test]
async fn a_code_is_read_as_people_type_it() {
    let node = Node::new().await;
    let wide = |code: &str| {
        code.chars()
            .map(|c| char::from_u32(c as u32 + 0xfee0).unwrap())
            .collect()
    };
    let spaced = |code: &str| format!(" {} {}\n", &code[..3], &code[3..]);
    let hyphened = |code: &str| format!("{}-{}", &code[..3], &code[3..]);
    for typed in [wide, spaced, hyphened] {
        let ceremony = node.for_email(ANN).await["claim"].take();
        ok(node
            .enter("ann", &ceremony, &typed(text(&ceremony["user_code"])))
            .await);
    }
}

#[tokio::test]
async fn a_code_lasts_ten_minutes_and_a_registration_a_day() {
    let node = Node::new().await;
    let agent = node.anonymous().await;
    let ceremony = node.ceremony(&agent, ANN).await;
    node.pass(9 * MINUTE);
    ok(node.read_claim("ann", &ceremony).await);
    node.pass(MINUTE);
    refused(node.confirm("ann", &ceremony).await, 410, "ended");
    refused(node.poll(&agent).await, 400, "expired_token");

    node.pass(DAY - 12 * MINUTE);
    let (last, tokens) = (
        node.ceremony(&agent, ANN).await,
        ok(node.exchange(&agent).await),
    );
    assert!(last["expires_in"].as_u64() <= Some(120) && tokens["expires_in"].as_u64() <= Some(120));
    node.pass(2 * MINUTE);
    refused(node.confirm("ann", &last).await, 410, "ended");
    refused(node.ask_claim(&agent, ANN).await, 410, "claim_expired");
    node.call(&tokens).await.assert_status(401);
    refused(node.exchange(&agent).await, 400, "invalid_grant");
}

#[tokio::test]
async fn a_claim_in_the_last_minute_can_still_be_collected() {
    let node = Node::new().await;
    let agent = node.anonymous().await;
    node.pass(DAY - MINUTE);
    ok(node.confirm("ann", &node.ceremony(&agent, ANN).await).await);
    node.pass(5 * MINUTE);
    node.run("agents:prune").await;
    assert_eq!(ok(node.poll(&agent).await)["expires_in"], 3600);
}

#[tokio::test]
async fn another_user_learns_nothing_and_spends_nothing() {
    let node = Node::new().await;
    node.world.users.put(Account::new("unverified", "password"));
    let ceremony = node.for_email(ANN).await["claim"].take();
    let mut answers = Vec::new();
    let mut try_as_others = async || {
        for user in ["bob", "unverified"] {
            answers.push(refused(
                node.read_claim(user, &ceremony).await,
                403,
                "other_account",
            ));
            answers.push(refused(
                node.confirm(user, &ceremony).await,
                403,
                "other_account",
            ));
            answers.push(refused(
                node.enter(user, &ceremony, "x").await,
                403,
                "other_account",
            ));
        }
    };
    try_as_others().await;
    assert_eq!(
        ok(node.read_claim("ann", &ceremony).await)["attempts_remaining"],
        5
    );
    node.pass(11 * MINUTE);
    try_as_others().await;
    answers.dedup();
    assert!(
        answers.len() == 1 && !answers[0].to_string().contains("ann"),
        "{answers:?}"
    );
}

#[tokio::test]
async fn the_pending_claim_warns_of_a_first_agent_and_a_first_provider() {
    let node = Node::new().await;
    let warnings = async |agent: Value| {
        let claim = ok(node.read_claim("ann", &agent["claim"]).await);
        ok(node.confirm("ann", &agent["claim"]).await);
        ["first_time_account", "first_time_provider"].map(|name| claim[name].as_bool().unwrap())
    };
    assert_eq!(warnings(node.for_email(ANN).await).await, [true, false]);
    assert_eq!(
        warnings(node.assert_identity(json!({})).await.json()).await,
        [false, true]
    );
    assert_eq!(
        warnings(
            node.assert_identity(json!({ "sub": "user-2" }))
                .await
                .json()
        )
        .await,
        [false, false]
    );
}

#[tokio::test]
async fn only_an_anonymous_agent_may_name_another_user() {
    let node = Node::new().await;
    let agent = node.for_email(ANN).await;
    refused(
        node.ask_claim(&agent, "bob@example.com").await,
        400,
        "invalid_request",
    );
    ok(node.read_claim("ann", &agent["claim"]).await);

    let vouched = node.assert_identity(json!({})).await.json();
    let ceremony = node.ceremony(&vouched, "bob@example.com").await;
    refused(node.confirm("bob", &ceremony).await, 403, "other_account");
    ok(node.confirm("ann", &ceremony).await);
}

#[tokio::test]
async fn a_claim_request_needs_its_token_and_an_email() {
    let node = Node::new().await;
    let agent = node.anonymous().await;
    refused(
        node.ask_claim(&json!({}), ANN).await,
        400,
        "invalid_request",
    );
    refused(
        node.ask_claim(&json!({ "claim_token": "clm_guess" }), ANN)
            .await,
        401,
        "invalid_claim_token",
    );
    for email in ["", "ann"] {
        refused(node.ask_claim(&agent, email).await, 400, "invalid_request");
    }
    assert_eq!(node.world.reasons("claim.requested").len(), 0);
}

#[tokio::test]
async fn polling_too_fast_is_told_to_slow_down() {
    let node = Node::new().await;
    let agent = node.for_email(ANN).await;
    refused(node.poll(&agent).await, 400, "authorization_pending");
    refused(node.poll(&agent).await, 400, "slow_down");
    node.pass(5);
    refused(node.poll(&agent).await, 400, "authorization_pending");
    refused(
        node.poll(&json!({ "claim_token": "clm_guess" })).await,
        400,
        "expired_token",
    );
}

#[tokio::test]
async fn a_lapsed_claim_is_not_shown_to_its_user() {
    let node = Node::new().await;
    let ceremony = node.ceremony(&node.anonymous().await, ANN).await;
    node.pass(10 * MINUTE);
    node.read_claim("ann", &ceremony).await.assert_status(410);
}

#[tokio::test]
async fn a_claim_request_says_what_is_wrong_with_its_email() {
    let node = Node::new().await;
    let agent = node.anonymous().await;
    for email in [
        "a b@example.com",
        "a\u{1}@example.com",
        "<a@example.com>",
        "@example.com",
    ] {
        node.ask_claim(&agent, email)
            .await
            .assert_status(400)
            .assert_error("Send email");
    }
    let named = node.for_email(ANN).await;
    node.ask_claim(&named, "bob@example.com")
        .await
        .assert_error("login_hint");
}

#[tokio::test]
async fn a_claim_deletes_the_earlier_tokens_and_says_so_only_if_there_were_any() {
    let node = Node::new().await;
    let (used, unused) = (node.anonymous().await, node.anonymous().await);
    ok(node.exchange(&used).await);
    for agent in [used, unused] {
        ok(node.confirm("ann", &node.ceremony(&agent, ANN).await).await);
        assert_eq!(node.count("suprnova_agent_tokens").await, 0);
        assert_eq!(node.world.reasons("token.revoked"), ["claimed"]);
    }
}
