use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use super::fixture::{KEYS, Outcome, World, claims, present};
use super::signer::{Signer, changed};

const MINUTE: Duration = Duration::from_secs(60);

#[tokio::test]
async fn concurrent_tokens_share_one_fetch() {
    let world = World::new();
    for fetches in [1, 2] {
        for outcome in join_all((0..30).map(|_| world.present(json!({})))).await {
            outcome.caller();
        }
        assert_eq!(world.web.requests(), fetches);
        world.clock.advance(11 * MINUTE);
    }
}

#[tokio::test]
async fn an_unknown_kid_refetches_at_most_every_thirty_seconds() {
    let world = World::new();
    world.present(json!({})).await.caller();
    let next = Signer::new("second");
    world.web.serve(
        KEYS,
        200,
        json!({ "keys": [world.signer.jwk(), next.jwk()] }),
    );
    world
        .present_signed_by(&next)
        .await
        .assert_refused("no key");
    assert_eq!(world.web.requests(), 1);

    world.clock.advance(MINUTE / 2);
    world.present_signed_by(&next).await.caller();
    for kid in ["third", "fourth"] {
        world
            .present_signed_by(&Signer::new(kid))
            .await
            .assert_refused("no key");
    }
    assert_eq!(world.web.requests(), 2);
}

#[tokio::test]
async fn a_token_with_no_kid_finds_a_new_key() {
    let world = World::new();
    world.present(json!({})).await.caller();
    let next = Signer::new("second");
    world.web.serve(KEYS, 200, next.jwks());
    world.clock.advance(MINUTE);
    let token = next.sign_with_header(
        &json!({ "alg": "ES256" }),
        &claims(&world.clock, &json!({})),
    );
    present(&world.app, &token).await.caller();
}

#[tokio::test]
async fn a_withdrawn_key_stops_working_when_the_cache_lapses() {
    let world = World::with(|issuer| issuer.key_cache(2 * MINUTE));
    world.present(json!({})).await.caller();
    world.web.serve(KEYS, 200, json!({ "keys": [] }));
    world.clock.advance(MINUTE);
    world.present(json!({})).await.caller();
    world.clock.advance(MINUTE);
    world.present(json!({})).await.assert_refused("no key");
}

#[tokio::test]
async fn known_keys_outlive_an_outage_by_a_day() {
    let world = World::new();
    world.present(json!({})).await.caller();
    let oversized = json!({ "keys": [], "padding": "x".repeat(128 * 1024) }).to_string();
    for (status, body) in [
        (500, "down"),
        (200, "<html>"),
        (200, "{}"),
        (200, &oversized),
    ] {
        world.web.serve(KEYS, status, body);
        world.clock.advance(300 * MINUTE);
        world.present(json!({})).await.caller();
    }
    let unknown = world.present_signed_by(&Signer::new("second")).await;
    assert_eq!(unknown, Outcome::Unavailable);
    world.clock.advance(300 * MINUTE);
    assert_eq!(world.present(json!({})).await, Outcome::Unavailable);
}

#[tokio::test]
async fn with_no_keys_an_outage_is_503_until_the_issuer_is_back() {
    let world = World::new();
    world.web.serve(KEYS, 502, "");
    for _ in 0..3 {
        assert_eq!(world.present(json!({})).await, Outcome::Unavailable);
    }
    assert_eq!(world.web.requests(), 1);
    world.web.serve(KEYS, 200, world.signer.jwks());
    world.clock.advance(MINUTE / 2);
    world.present(json!({})).await.caller();
}

#[tokio::test(start_paused = true)]
async fn a_hung_issuer_holds_up_known_keys_for_a_second_at_most() {
    let world = World::new();
    world.present(json!({})).await.caller();
    world.web.hang(KEYS);
    world.clock.advance(11 * MINUTE);
    let started = tokio::time::Instant::now();
    for _ in 0..3 {
        world.present(json!({})).await.caller();
    }
    assert_eq!(started.elapsed().as_secs(), 1);

    let next = Signer::new("second");
    assert_eq!(world.present_signed_by(&next).await, Outcome::Unavailable);
    world.web.serve(KEYS, 200, next.jwks());
    world.clock.advance(MINUTE);
    world.present_signed_by(&next).await.caller();
}

#[tokio::test]
async fn a_key_serves_only_its_stated_use() {
    for limit in [
        json!({ "use": "enc" }),
        json!({ "key_ops": ["encrypt"] }),
        json!({ "alg": "ECDH-ES" }),
    ] {
        let world = World::new();
        world.web.serve(
            KEYS,
            200,
            json!({ "keys": [changed(world.signer.jwk(), &limit)] }),
        );
        world.present(json!({})).await.assert_refused("no key");
    }
}

#[tokio::test]
async fn keys_that_cannot_be_read_do_not_hide_the_others() {
    let world = World::new();
    let keys = json!([7, { "kty": "AKP" }, { "kty": "RSA", "n": "!" }, world.signer.jwk()]);
    world.web.serve(KEYS, 200, json!({ "keys": keys }));
    world.present(json!({})).await.caller();
}

#[tokio::test]
async fn tried_keys_key_sets_and_tokens_are_bounded() {
    let others = |count| (0..count).map(|_| Signer::new("other").jwk());
    let world = World::new();
    let keys: Vec<_> = others(4).chain([world.signer.jwk()]).collect();
    world.web.serve(KEYS, 200, json!({ "keys": keys }));
    world.present(json!({})).await.caller();
    let good = claims(&world.clock, &json!({}));
    let no_kid = world
        .signer
        .sign_with_header(&json!({ "alg": "ES256" }), &good);
    present(&world.app, &no_kid)
        .await
        .assert_refused("signature");
    let large = world
        .present(json!({ "padding": "x".repeat(13 * 1024) }))
        .await;
    assert!(matches!(large, Outcome::Refused(_)));

    let world = World::new();
    let keys: Vec<_> = others(64).chain([world.signer.jwk()]).collect();
    world.web.serve(KEYS, 200, json!({ "keys": keys }));
    assert_eq!(world.present(json!({})).await, Outcome::Unavailable);
}
