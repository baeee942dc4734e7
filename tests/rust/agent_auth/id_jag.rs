use serde_json::{Value, json};
use suprnova_agents::{Account, CallLimit, IdentityType, TrustedIssuer};

use super::fixture::{APP, Node, PROVIDER_KEYS, REGISTRATIONS, World};
use super::steps::{DAY, ok, refused, text};
use crate::issuers::signer::Signer;
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    a_match_by_email_is_confirmed_once,
    a_second_id_jag_renews_a_waiting_registration,
    a_user_is_provisioned_once,
);

fn by_phone(number: &str) -> Value {
    json!({ "email": null, "phone_number": number, "phone_number_verified": true })
}

async fn a_match_by_email_is_confirmed_once(database: TestDatabase) {
    let node = Node::on(database);
    let first = node.assert_identity(json!({})).await;
    let challenge = first.header("www-authenticate").unwrap();
    assert!(
        challenge.starts_with(r#"AgentAuth error="interaction_required", error_description=""#)
    );
    let agent = refused(first, 401, "interaction_required");
    assert_eq!(agent.get("identity_assertion"), None);
    assert_eq!(
        ok(node.confirm("ann", &agent["claim"]).await)["registration_id"],
        agent["registration_id"]
    );

    // The delegation decides from now on, whatever address the provider sends.
    node.pass(400 * DAY);
    node.run("agents:prune").await;
    let again = ok(node
        .assert_identity(json!({ "email": "bob@example.com", "aud": APP }))
        .await);
    assert_eq!(again["registration_id"], agent["registration_id"]);
    assert_eq!(again["scopes"], json!(["posts:read", "posts:write"]));
    assert_eq!(
        node.caller(&ok(node.exchange(&again).await)).await["user"],
        "ann"
    );
    refused(node.poll(&agent).await, 400, "expired_token");
    refused(
        node.assert_identity(json!({ "sub": "user-2" })).await,
        401,
        "interaction_required",
    );
}

async fn a_second_id_jag_renews_a_waiting_registration(database: TestDatabase) {
    let node = Node::on(database);
    let first = node.assert_identity(json!({})).await.json();
    let second = node.assert_identity(json!({})).await.json();
    assert_eq!(text(&first["registration_id"]), second["registration_id"]);
    refused(node.confirm("ann", &first["claim"]).await, 404, "not_found");
    ok(node.confirm("ann", &second["claim"]).await);
    refused(node.poll(&first).await, 400, "expired_token");
    ok(node.poll(&second).await);
}

async fn a_user_is_provisioned_once(database: TestDatabase) {
    let world = World::new(database);
    let users = world.users.clone();
    let node = world.node(|auth| {
        auth.provision_users(move |user| {
            let account = user
                .name
                .map(|name| Account::new(name, "none").with_verified_email(user.email.unwrap()));
            account
                .iter()
                .for_each(|account| users.put(account.clone()));
            async { Ok(account) }
        })
    });
    refused(
        node.assert_identity(json!({ "email": "cy@example.com" }))
            .await,
        400,
        "invalid_request",
    );
    node.assert_no_registration().await;
    for name in ["cy", "a second user"] {
        let agent = ok(node
            .assert_identity(json!({ "email": "cy@example.com", "name": name }))
            .await);
        assert_eq!(
            node.caller(&ok(node.exchange(&agent).await)).await["user"],
            "cy"
        );
    }
    // A user who exists is asked, and never provisioned over.
    refused(
        node.assert_identity(json!({ "sub": "user-2", "name": "x" }))
            .await,
        401,
        "interaction_required",
    );
}

#[tokio::test]
async fn with_no_match_and_no_provisioning_it_is_refused() {
    let node = Node::new().await;
    let error = refused(
        node.assert_identity(json!({ "email": "cy@example.com" }))
            .await,
        400,
        "invalid_request",
    );
    assert!(text(&error["message"]).contains("sign up"));
    node.assert_no_registration().await;
}

#[tokio::test]
async fn a_match_by_phone_is_confirmed_by_that_users_email() {
    let node = Node::new().await;
    let with_phone = |id, number| Account::new(id, "password").with_verified_phone(number);
    node.world
        .users
        .put(with_phone("cy", "+15550100").with_verified_email("Cy@example.com"));
    node.world.users.put(with_phone("di", "+15550101"));
    refused(
        node.assert_identity(by_phone("+15550101")).await,
        400,
        "invalid_request",
    );
    let agent = refused(
        node.assert_identity(by_phone("+15550100")).await,
        401,
        "interaction_required",
    );
    assert!(!agent.to_string().to_lowercase().contains("cy@"));
    refused(
        node.confirm("ann", &agent["claim"]).await,
        403,
        "other_account",
    );
    ok(node.confirm("cy", &agent["claim"]).await);
}

#[tokio::test]
async fn a_bad_id_jag_is_refused_with_its_reason_and_spends_no_budget() {
    let once = CallLimit::per_hour(1);
    let node =
        Node::with(|auth| auth.registration_limit(IdentityType::IdentityAssertion, once, once))
            .await;
    let (now, good) = (node.now(), node.id_jag_claims(&json!({})));
    let mut bad = vec![
        (
            Signer::new("provider").sign("oauth-id-jag+jwt", &good),
            "signature",
        ),
        (node.world.provider.sign("JWT", &good), "typ"),
        (
            node.world
                .provider
                .sign_with_header(&json!({ "alg": "none", "typ": "oauth-id-jag+jwt" }), &good),
            "asymmetric",
        ),
        ("not.a.jwt".to_owned(), "well-formed"),
    ];
    let changes = [
        (json!({ "aud": "https://other.example" }), "aud"),
        (json!({ "exp": now - 121 }), "expired"),
        (json!({ "exp": null }), "no exp"),
        (json!({ "iat": now + 180 }), "future"),
        (json!({ "iat": null }), "no iat"),
        (json!({ "jti": null }), "no jti"),
        (json!({ "sub": "" }), "no sub"),
        (json!({ "client_id": null }), "no client_id"),
        (json!({ "email_verified": "true" }), "no verified email"),
        (
            json!({ "email": null, "phone_number": "+15550100" }),
            "no verified email",
        ),
    ];
    bad.extend(changes.map(|(changes, cause)| (node.id_jag(&changes), cause)));
    for (id_jag, cause) in bad {
        let error = refused(node.present(&id_jag).await, 400, "invalid_request");
        assert!(text(&error["message"]).contains(cause), "{cause}: {error}");
    }
    refused(
        node.assert_identity(json!({ "iss": "https://other.example" }))
            .await,
        400,
        "issuer_not_enabled",
    );
    let untyped = json!({ "type": "identity_assertion", "assertion_type": "verified_email", "assertion": node.id_jag(&json!({})) });
    refused(node.register(untyped).await, 400, "invalid_request");
    node.assert_no_registration().await;

    let within_skew = json!({ "iat": now + 100, "exp": now - 60 });
    refused(
        node.assert_identity(within_skew).await,
        401,
        "interaction_required",
    );
    refused(node.assert_identity(json!({})).await, 429, "rate_limited");
}

#[tokio::test]
async fn an_old_sign_in_is_refused_even_with_a_delegation() {
    let node = Node::new().await;
    node.delegate().await;
    for auth_time in [
        json!(null),
        json!(node.now() - 3601),
        json!(node.now() + 180),
    ] {
        let answer = node
            .assert_identity(json!({ "auth_time": auth_time }))
            .await;
        let challenge = answer.header("www-authenticate").unwrap();
        assert!(challenge.starts_with(r#"AgentAuth error="login_required", max_age="3600", "#));
        assert_eq!(refused(answer, 401, "login_required")["max_age"], 3600);
    }
}

#[tokio::test]
async fn a_jti_is_remembered_for_as_long_as_its_id_jag_is_good() {
    let node = Node::new().await;
    let id_jag = node.id_jag(&json!({}));
    node.present(&id_jag).await.assert_status(401);
    node.pass(300 + 90);
    node.run("agents:prune").await;
    assert!(
        text(&refused(node.present(&id_jag).await, 400, "invalid_request")["message"])
            .contains("jti")
    );
    assert_eq!(node.count(REGISTRATIONS).await, 1);
}

#[tokio::test]
async fn an_id_jag_outlasts_an_outage_of_its_providers_keys() {
    let node = Node::new().await;
    let id_jag = node.id_jag(&json!({}));
    node.world.web.serve(PROVIDER_KEYS, 500, "");
    refused(node.present(&id_jag).await, 503, "temporarily_unavailable");
    node.world
        .web
        .serve(PROVIDER_KEYS, 200, node.world.provider.jwks());
    node.pass(30);
    refused(node.present(&id_jag).await, 401, "interaction_required");
}

#[tokio::test]
async fn a_provisioner_that_hangs_is_given_up_on() {
    let node = Node::with(|auth| {
        auth.provision_users(|_| {
            // From here on, timers fire as soon as nothing else can run.
            tokio::time::pause();
            std::future::pending()
        })
    })
    .await;
    let answer = node
        .assert_identity(json!({ "email": "cy@example.com" }))
        .await;
    tokio::time::resume();
    refused(answer, 503, "temporarily_unavailable");
    node.assert_no_registration().await;
}

#[tokio::test]
async fn one_provider_cannot_speak_for_anothers_user() {
    const OTHER: &str = "https://other.example";
    let other = TrustedIssuer::new(OTHER, PROVIDER_KEYS, "Other");
    let node = Node::with(|auth| auth.trust(other)).await;
    let tokens = node.delegate().await;
    let same_sub = node
        .assert_identity(json!({ "iss": OTHER, "jti": "same" }))
        .await;
    refused(same_sub, 401, "interaction_required");
    ok(node.assert_identity(json!({ "jti": "same" })).await);
    node.notify(&node.event(&json!({ "iss": OTHER })))
        .await
        .assert_status(202);
    node.caller(&tokens).await;
}

#[tokio::test]
async fn an_id_jag_that_is_bound_to_a_key_or_shared_with_another_service_is_refused() {
    let node = Node::new().await;
    node.delegate().await;
    let bound = node
        .assert_identity(json!({ "cnf": { "jkt": "abc" } }))
        .await;
    refused(bound, 400, "invalid_request");
    let shared = node
        .assert_identity(json!({ "aud": ["https://other.example", APP] }))
        .await;
    shared.assert_status(400).assert_error("aud");
}

#[tokio::test]
async fn an_unclear_user_is_refused_and_warnings_are_each_users_own() {
    let node = Node::new().await;
    for id in ["cy", "di"] {
        let account = Account::new(id, "password").with_verified_phone("+15550100");
        node.world
            .users
            .put(account.with_verified_email(format!("{id}@example.com")));
    }
    for changes in [
        by_phone("+15550100"),
        json!({ "sub": "a\0b" }),
        json!({ "sub": "x".repeat(256) }),
    ] {
        refused(node.assert_identity(changes).await, 400, "invalid_request");
    }
    node.delegate().await;
    let bobs = json!({ "sub": "user-2", "email": "bob@example.com" });
    let agent = node.assert_identity(bobs).await.json();
    let claim = ok(node.read_claim("bob", &agent["claim"]).await);
    assert_eq!(
        [&claim["first_time_account"], &claim["first_time_provider"]],
        [true, true]
    );
}

#[tokio::test]
async fn an_address_that_only_lowers_to_the_claims_is_another_account() {
    let node = Node::new().await;
    for (id, email) in [
        ("kim", "Kim@example.com"),
        ("kelvin", "\u{212a}im@example.com"),
    ] {
        node.world
            .users
            .put(Account::new(id, "password").with_verified_email(email));
    }
    let agent = node
        .assert_identity(json!({ "email": "kim@example.com" }))
        .await
        .json();
    node.read_claim("kelvin", &agent["claim"])
        .await
        .assert_status(403);
    ok(node.read_claim("kim", &agent["claim"]).await);
}

#[tokio::test]
async fn a_phone_number_of_nobody_is_new_and_one_with_no_email_is_not() {
    let provision = async |_| Ok(Some(Account::new("made", "password")));
    let node = Node::with(|auth| auth.provision_users(provision)).await;
    let users = &node.world.users;
    users.put(Account::new("cy", "password").with_verified_phone("+15550100"));
    users.put(Account::new("made", "password"));
    refused(
        node.assert_identity(by_phone("+15550100")).await,
        400,
        "invalid_request",
    );
    node.assert_no_registration().await;
    ok(node.assert_identity(by_phone("+15550199")).await);
}

#[tokio::test]
async fn a_spent_id_jag_is_kept_for_as_long_as_it_would_pass() {
    let node = Node::new().await;
    node.delegate().await;
    let id_jag = node.id_jag(&json!({}));
    ok(node.present(&id_jag).await);
    node.pass(300 + 110);
    node.run("agents:prune").await;
    node.present(&id_jag)
        .await
        .assert_error("jti has been used");
}
