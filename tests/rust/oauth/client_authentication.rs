use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use suprnova_agents::testing::TestResponse;
use suprnova_agents::{BudgetStore, CallLimit, OAuthClient, Verdict, async_trait};

use super::fixture::*;
use crate::issuers::signer::{Signer, changed};
use crate::support::blog::{APP_URL, routes};
use crate::support::databases::{TestDatabase, on_both_databases};

const SIGNED: &str = "https://assistant.example/client.json";
const KEYS: &str = "https://assistant.example/keys.json";

on_both_databases!(an_assertion_works_once_on_any_node);

async fn exchange_with_basic(node: &Node, code: &str, credentials: &str) -> TestResponse {
    let header = format!("basic {}", BASE64_STANDARD.encode(credentials));
    let request = node
        .guest
        .post("/oauth/token")
        .header("authorization", &header);
    request
        .form(&with(&code_form(code), &[("client_id", "")]))
        .send()
        .await
}

#[tokio::test]
async fn an_issued_secret_is_checked_and_pkce_is_still_required() {
    let node = Node::new().await;
    for (method, answered) in [
        (json!("client_secret_post"), "client_secret_post"),
        (Value::Null, "client_secret_basic"),
    ] {
        let metadata = json!({ "redirect_uris": [CALLBACK], "token_endpoint_auth_method": method });
        let client = node.register(metadata).await.assert_status(201).json();
        assert_eq!(client["token_endpoint_auth_method"], answered);
        let (id, secret) = (text(&client["client_id"]), text(&client["client_secret"]));
        let (named, proof) = (
            ("client_id", id.as_str()),
            ("client_secret", secret.as_str()),
        );
        node.authorize(&[named, ("code_challenge", "")])
            .await
            .assert_status(400)
            .assert_error("invalid_request: code_challenge");

        let code = node.code(&[named]).await;
        assert_refused(&node.exchange(&code, &[named]).await, 401, "invalid_client");
        assert_refused(
            &node
                .exchange(&code, &[named, ("client_secret", "wrong")])
                .await,
            401,
            "invalid_client",
        );
        assert_refused(
            &node
                .exchange(&code, &[named, proof, ("code_verifier", "")])
                .await,
            400,
            "invalid_request",
        );
        let wrong = exchange_with_basic(&node, &code, &format!("{id}:wrong")).await;
        assert_eq!(
            wrong.assert_status(401).header("www-authenticate"),
            Some(r#"Basic realm="oauth""#)
        );
        let tokens =
            Tokens::of(&exchange_with_basic(&node, &code, &format!("{id}:{secret}")).await);

        for unproven in [named, ("client_id", "")] {
            assert_refused(
                &node.refresh(&tokens.refresh, &[unproven]).await,
                401,
                "invalid_client",
            );
            assert_refused(
                &node.revoke(&tokens.refresh, &[unproven]).await,
                401,
                "invalid_client",
            );
        }
        node.refresh(&tokens.refresh, &[named, proof])
            .await
            .assert_ok();
    }
}

#[tokio::test]
async fn a_basic_secret_may_be_encoded_or_not() {
    let client = OAuthClient::new("ci", "CI", [CALLBACK]).secret("0123456789+/%41abcdef\n");
    assert!(!format!("{client:?}").contains("0123"));
    let node = World::new().await.node_with(|server| server.client(client));
    for credentials in ["ci:0123456789+/%41abcdef", "ci:0123456789%2B%2F%2541abcdef"] {
        let code = node.code(&[("client_id", "ci")]).await;
        assert_refused(
            &exchange_with_basic(&node, &code, "ci").await,
            401,
            "invalid_client",
        );
        exchange_with_basic(&node, &code, credentials)
            .await
            .assert_ok();
    }
}

/// A client whose document declares `private_key_jwt`.
fn publish(world: &World) -> Signer {
    let signer = Signer::new("one");
    let document = json!({
        "client_id": SIGNED, "client_name": "Assistant", "redirect_uris": [CALLBACK],
        "token_endpoint_auth_method": "private_key_jwt", "jwks_uri": KEYS,
    });
    world.web.serve(SIGNED, 200, document);
    world.web.serve(KEYS, 200, signer.jwks());
    signer
}

fn claims(world: &World, client: &str) -> Value {
    let expiry = world.clock.now_ms() / 1000 + 300;
    json!({ "iss": client, "sub": client, "aud": APP_URL, "exp": expiry, "jti": fastrand::u64(..).to_string() })
}

fn asserting(jwt: &str) -> [(&str, &str); 3] {
    let kind = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
    [
        ("client_id", ""),
        ("client_assertion_type", kind),
        ("client_assertion", jwt),
    ]
}

#[tokio::test]
async fn a_client_that_declares_a_key_must_sign_with_it() {
    let node = Node::new().await;
    let (signer, good) = (publish(&node.world), claims(&node.world, SIGNED));
    let code = node.code(&[("client_id", SIGNED)]).await;
    assert_refused(
        &node.exchange(&code, &[("client_id", SIGNED)]).await,
        401,
        "invalid_client",
    );

    let expiry = good["exp"].as_i64().unwrap();
    let changes = [
        json!({ "iss": "other" }),
        json!({ "aud": "https://other.example" }),
        json!({ "aud": ["https://other.example", APP_URL] }),
        json!({ "exp": expiry - 400 }),
        json!({ "exp": expiry + 7200 }),
        json!({ "exp": null }),
        json!({ "jti": null }),
    ];
    let wrong_claims = changes
        .iter()
        .map(|change| signer.sign("JWT", &changed(good.clone(), change)));
    let forged = [
        Signer::new("one").sign("JWT", &good),
        signer.sign_with_header(&json!({ "alg": "none", "kid": "one" }), &good),
        signer.sign_with_header(&json!({ "alg": "HS256", "kid": "one" }), &good),
        "not a jwt".to_owned(),
    ];
    for jwt in wrong_claims.chain(forged) {
        assert_refused(
            &node.exchange(&code, &asserting(&jwt)).await,
            401,
            "invalid_client",
        );
    }
    assert_eq!(node.rows("tokens").await, 0);
    let to_endpoint = changed(good, &json!({ "aud": [format!("{APP_URL}/oauth/token")] }));
    node.exchange(&code, &asserting(&signer.sign("JWT", &to_endpoint)))
        .await
        .assert_ok();
    assert_eq!(node.world.web.requests(), 2);
}

async fn an_assertion_works_once_on_any_node(database: TestDatabase) {
    let world = World::on(database);
    let (node, signer) = (world.node(), publish(&world));
    let jwt = signer.sign("JWT", &claims(&world, SIGNED));
    let code = node.code(&[("client_id", SIGNED)]).await;
    let tokens = Tokens::of(&node.exchange(&code, &asserting(&jwt)).await);
    assert_refused(
        &world
            .node()
            .refresh(&tokens.refresh, &asserting(&jwt))
            .await,
        401,
        "invalid_client",
    );
    let fresh = signer.sign("JWT", &claims(&world, SIGNED));
    node.refresh(&tokens.refresh, &asserting(&fresh))
        .await
        .assert_ok();
}

#[tokio::test]
async fn keys_that_cannot_be_fetched_are_an_outage() {
    let node = Node::new().await;
    let jwt = publish(&node.world).sign("JWT", &claims(&node.world, SIGNED));
    node.world.web.serve(KEYS, 500, "");
    let code = node.code(&[("client_id", SIGNED)]).await;
    assert_refused(
        &node.exchange(&code, &asserting(&jwt)).await,
        503,
        "temporarily_unavailable",
    );
}

#[tokio::test]
async fn a_registered_client_may_bring_its_keys_along() {
    let (node, signer) = (Node::new().await, Signer::new("one"));
    let metadata = json!({ "redirect_uris": [CALLBACK], "token_endpoint_auth_method": "private_key_jwt", "jwks": signer.jwks() });
    let id = text(&node.register(metadata).await.json()["client_id"]);
    let code = node.code(&[("client_id", &id)]).await;
    let jwt = signer.sign("JWT", &claims(&node.world, &id));
    let mut as_another = asserting(&jwt);
    as_another[0] = ("client_id", CLIENT);
    assert_refused(
        &node.exchange(&code, &as_another).await,
        401,
        "invalid_client",
    );
    node.exchange(&code, &asserting(&jwt)).await.assert_ok();
}

#[tokio::test]
async fn registered_clients_keys_go_through_the_fetcher_and_its_budget() {
    let own = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/keys", own.local_addr().unwrap());
    let many = CallLimit::per_hour(1000);
    let node = World::new()
        .await
        .node_with(|server| server.registration_limit(many));
    let signer = Signer::new("one");
    node.world.web.serve(&url, 200, signer.jwks());
    let metadata = json!({ "redirect_uris": [CALLBACK], "token_endpoint_auth_method": "private_key_jwt", "jwks_uri": url });
    for fetches in 1..=120 {
        let id = text(&node.register(metadata.clone()).await.json()["client_id"]);
        let jwt = signer.sign("JWT", &claims(&node.world, &id));
        if node
            .exchange("sna_ac_unknown", &asserting(&jwt))
            .await
            .status()
            == 429
        {
            return;
        }
        assert_eq!(node.world.web.requests(), fetches);
    }
    panic!("no limit");
}

#[tokio::test]
async fn an_assertion_needs_its_type_and_sub_and_stays_spent() {
    let node = Node::new().await;
    let (signer, good) = (publish(&node.world), claims(&node.world, SIGNED));
    let code = node.code(&[("client_id", SIGNED)]).await;
    let jwt = signer.sign("JWT", &good);
    let no_sub = signer.sign("JWT", &changed(good.clone(), &json!({ "sub": null })));
    let (mut mistyped, mut unnamed) = (asserting(&jwt), asserting(&no_sub));
    mistyped[1].1 = "urn:other";
    unnamed[0].1 = SIGNED;
    for form in [mistyped, unnamed] {
        assert_refused(&node.exchange(&code, &form).await, 401, "invalid_client");
    }
    let tokens = Tokens::of(&node.exchange(&code, &asserting(&jwt)).await);
    assert_refused(
        &node.revoke(&tokens.refresh, &asserting(&jwt)).await,
        401,
        "invalid_client",
    );
    node.call(&tokens.access).await.assert_ok();
    let last_accepted = (good["exp"].as_i64().unwrap() + 60) * 1000;
    let kept = format!("tokens WHERE kind = 'assertion' AND expires_at > {last_accepted}");
    assert_eq!(node.rows(&kept).await, 1);
}

struct Unlimited;

#[async_trait]
impl BudgetStore for Unlimited {
    async fn spend(&self, _: &str, _: CallLimit) -> Result<Verdict, axum::BoxError> {
        Ok(Verdict::Allowed)
    }
}

#[tokio::test]
async fn the_least_recently_used_key_set_makes_room() {
    let world = World::new().await;
    let node = world.serve(
        routes(),
        world.config(world.server()).budget_store(Unlimited),
    );
    let signer = publish(&node.world);
    let metadata = json!({ "redirect_uris": [CALLBACK], "token_endpoint_auth_method": "private_key_jwt", "jwks_uri": KEYS });
    let fetches_for = async |id: &str| {
        node.world.clock.advance(std::time::Duration::from_secs(2));
        let (before, jwt) = (
            node.world.web.requests(),
            signer.sign("JWT", &claims(&node.world, id)),
        );
        assert_refused(
            &node.exchange("sna_ac_unknown", &asserting(&jwt)).await,
            400,
            "invalid_grant",
        );
        node.world.web.requests() - before
    };
    let mut ids = Vec::new();
    for _ in 0..129 {
        ids.push(text(
            &node.register(metadata.clone()).await.json()["client_id"],
        ));
        assert_eq!(fetches_for(ids.last().unwrap()).await, 1);
    }
    assert_eq!(
        [fetches_for(&ids[1]).await, fetches_for(&ids[0]).await],
        [0, 1]
    );
}
