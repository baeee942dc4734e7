use std::time::Duration;

use serde_json::json;

use super::fixture::{Outcome, RESOURCE, World, claims, present};

#[tokio::test]
async fn sub_names_the_user_and_client_id_or_azp_the_client() {
    let world = World::new();
    let caller = world
        .present(json!({ "client_id": "editor", "azp": "other" }))
        .await;
    assert_eq!(
        caller.caller(),
        json!({ "user": "7", "client": "editor", "scopes": [] })
    );
    let caller = world.present(json!({ "sub": 7, "azp": "other" })).await;
    assert_eq!(
        caller.caller(),
        json!({ "user": "7", "client": "other", "scopes": [] })
    );
}

#[tokio::test]
async fn either_scope_claim_is_read_in_either_shape() {
    let world = World::new();
    for name in ["scope", "scp"] {
        for shape in [
            json!("notes:read  notes:write"),
            json!(["notes:read", "notes:write"]),
        ] {
            let caller = world.present(json!({ name: shape })).await.caller();
            assert_eq!(caller["scopes"], json!(["notes:read", "notes:write"]));
        }
    }
}

#[tokio::test]
async fn the_audience_is_the_endpoint_unless_others_are_named() {
    let world = World::new();
    world
        .present(json!({ "aud": ["other", RESOURCE] }))
        .await
        .caller();
    for aud in [
        json!("app-id-1"),
        json!("https://app.example"),
        json!([]),
        json!(1),
    ] {
        world
            .present(json!({ "aud": aud }))
            .await
            .assert_refused("another audience");
    }
    world
        .present(json!({ "aud": null }))
        .await
        .assert_refused("no aud");

    let world = World::with(|issuer| issuer.audience("app-id-1").audience("api://notes"));
    world.present(json!({ "aud": "app-id-1" })).await.caller();
    world
        .present(json!({ "aud": "api://notes" }))
        .await
        .caller();
    world
        .present(json!({}))
        .await
        .assert_refused("another audience");
}

#[tokio::test]
async fn times_are_checked_with_the_leeway() {
    let world = World::new();
    let now = world.clock.now_ms() / 1000;
    world
        .present(json!({ "exp": now - 20, "nbf": now + 40 }))
        .await
        .caller();
    for (changes, reason) in [
        (json!({ "exp": now - 61 }), "expired"),
        (json!({ "exp": null }), "no exp"),
        (json!({ "exp": "never" }), "well-formed"),
        (json!({ "nbf": now + 120 }), "future"),
        (json!({ "nbf": "later" }), "well-formed"),
        (json!({ "iat": now + 120 }), "future"),
    ] {
        world.present(changes).await.assert_refused(reason);
    }
    let strict = World::with(|issuer| issuer.leeway(Duration::ZERO));
    strict
        .present(json!({ "exp": now - 20 }))
        .await
        .assert_refused("expired");
}

#[tokio::test]
async fn a_claim_that_users_set_needs_its_flag_to_be_true() {
    let world = World::with(|issuer| issuer.user_claim("email").match_user_on("email"));
    let token = |flag| json!({ "sub": "x", "email": "ada@example.com", "email_verified": flag });
    assert_eq!(
        world.present(token(json!(true))).await.caller()["user"],
        "7"
    );
    for flag in [json!(null), json!(false), json!("true"), json!(1)] {
        world
            .present(token(flag))
            .await
            .assert_refused("not verified");
    }
}

#[tokio::test]
async fn verified_by_names_another_flag() {
    let world = World::with(|issuer| {
        issuer
            .verified_by("xms_edov")
            .user_claim("email")
            .match_user_on("email")
    });
    let token = |flag: &str| json!({ "email": "ada@example.com", flag: true });
    assert_eq!(world.present(token("xms_edov")).await.caller()["user"], "7");
    world
        .present(token("email_verified"))
        .await
        .assert_refused("not verified");
}

#[tokio::test]
async fn an_assigned_id_needs_no_flag() {
    let world = World::with(|issuer| issuer.id_claim("oid").unwrap().match_user_on("entra_oid"));
    assert_eq!(
        world.present(json!({ "oid": "oid-8" })).await.caller()["user"],
        "8"
    );
    world
        .present(json!({}))
        .await
        .assert_refused("does not name a user");
}

#[tokio::test]
async fn a_token_must_match_exactly_one_user() {
    World::new()
        .present(json!({ "sub": "70" }))
        .await
        .assert_refused("does not exist");
    let world = World::with(|issuer| issuer.match_user_on("email"));
    world
        .present(json!({ "sub": "nobody@example.com" }))
        .await
        .assert_refused("does not exist");
    world
        .present(json!({ "sub": "shared@example.com" }))
        .await
        .assert_refused("more than one");
}

#[tokio::test]
async fn a_failed_user_look_up_is_an_outage() {
    let world = World::with(|issuer| issuer.match_user_on("missing_column"));
    assert_eq!(world.present(json!({})).await, Outcome::Unavailable);
}

#[tokio::test]
async fn a_client_cannot_pass_for_the_user_whose_id_it_shares() {
    let outcome = World::new()
        .present(json!({ "sub": "worker", "client_id": "worker" }))
        .await;
    outcome.assert_refused("not for a user");
}

#[tokio::test]
async fn a_token_bound_to_a_key_is_no_bearer_token() {
    let outcome = World::new()
        .present(json!({ "cnf": { "jkt": "abc" } }))
        .await;
    outcome.assert_refused("bound to a key");
}

#[tokio::test]
async fn a_header_that_weakens_the_check_is_refused() {
    let world = World::new();
    let good = claims(&world.clock, &json!({}));
    for (header, reason) in [
        (json!({ "alg": "none" }), "asymmetric"),
        (json!({ "alg": "HS256", "kid": "first" }), "asymmetric"),
        (json!({ "alg": "RS256", "kid": "first" }), "no key"),
        (
            json!({ "alg": "ES256", "crit": ["b64"], "b64": false }),
            "not known",
        ),
        (
            json!({ "alg": "ES256", "typ": "secevent+jwt" }),
            "not an access token",
        ),
    ] {
        let token = world.signer.sign_with_header(&header, &good);
        present(&world.app, &token).await.assert_refused(reason);
    }
}

#[tokio::test]
async fn another_issuers_token_fetches_nothing() {
    let world = World::new();
    for iss in [
        json!("https://login.example/"),
        json!("https://other.example"),
        json!(null),
    ] {
        world
            .present(json!({ "iss": iss }))
            .await
            .assert_refused("not known");
    }
    assert_eq!(world.web.requests(), 0);
}

#[tokio::test]
async fn an_address_that_is_unverified_here_matches_nobody() {
    let world = World::with(|issuer| issuer.user_claim("email").match_user_on("email"));
    let token = json!({ "sub": "x", "email": "victim@example.com", "email_verified": true });
    world.present(token).await.assert_refused("with this app");
}

#[tokio::test]
async fn unproven_matches_and_clients_are_refused_under_each_name() {
    let by_field = World::with(|issuer| issuer.match_user_on("email"));
    let token = json!({ "sub": "victim@example.com" });
    by_field
        .present(token)
        .await
        .assert_refused("with this app");
    for name in ["phone_number", "https://app.example/Email"] {
        let by_claim = World::with(|issuer| {
            issuer
                .user_claim(name)
                .verified_by("sure")
                .match_user_on("entra_oid")
        });
        by_claim
            .present(json!({ name: "oid-7", "sure": true }))
            .await
            .assert_refused("with this app");
    }
    let token = json!({ "sub": "worker", "azp": "worker" });
    World::new()
        .present(token)
        .await
        .assert_refused("not for a user");
}

#[tokio::test]
async fn naming_sub_as_the_user_claim_needs_no_flag() {
    World::with(|issuer| issuer.user_claim("sub"))
        .present(json!({}))
        .await
        .caller();
}
