use axum::body::{Body, to_bytes};
use axum::http::Request;
use serde_json::{Value, json};
use suprnova_agents::{
    AgentsConfig, Clock, Introspection, OutsideIssuer, StaticTokens, ToolCaller,
};
use tower::ServiceExt;

use super::fake_web::FakeWeb;
use super::fixture::{ISSUER, KEYS, World, claims, config, present, routes};
use super::signer::Signer;

fn issuer() -> OutsideIssuer {
    OutsideIssuer::new(ISSUER, KEYS).unwrap()
}

fn boot_error(config: AgentsConfig) -> Option<String> {
    routes()
        .try_agents(config)
        .err()
        .map(|error| error.to_string())
}

#[tokio::test]
async fn the_resource_metadata_names_the_issuer() {
    let request = Request::get("https://app.example/.well-known/oauth-protected-resource/mcp");
    let response = World::new()
        .app
        .oneshot(request.body(Body::empty()).unwrap());
    let body = to_bytes(response.await.unwrap().into_body(), usize::MAX).await;
    let metadata: Value = serde_json::from_slice(&body.unwrap()).unwrap();
    assert_eq!(metadata["authorization_servers"], json!([ISSUER]));
}

#[tokio::test]
async fn other_tokens_reach_the_next_resolver() {
    let (clock, signer, web) = (Clock::new(), Signer::new("a"), FakeWeb::default());
    web.serve("https://second.example/keys", 200, signer.jwks());
    let second = OutsideIssuer::new("https://second.example", "https://second.example/keys");
    let config = config(&clock)
        .resolver(issuer().key_fetch(web.clone()))
        .resolver(second.unwrap().key_fetch(web))
        .resolver(StaticTokens::new().token("ci", "opaque", ToolCaller::user(8)));
    let app = routes().agents(config).finish();
    let token = signer.sign(
        "JWT",
        &claims(&clock, &json!({ "iss": "https://second.example" })),
    );
    assert_eq!(present(&app, &token).await.caller()["user"], "7");
    assert_eq!(present(&app, "opaque").await.caller()["user"], "8");
}

#[test]
fn id_claim_refuses_claims_that_users_set() {
    for claim in [
        "email",
        "preferred_username",
        "UPN",
        "https://app.example/email",
        "cognito:username",
    ] {
        let error = issuer().id_claim(claim).unwrap_err().to_string();
        assert!(error.contains(".user_claim("), "{error}");
    }
}

#[test]
fn a_url_that_cannot_be_used_is_named() {
    let error = OutsideIssuer::new("login.example", KEYS).unwrap_err();
    assert!(error.to_string().starts_with("The issuer is not a URL"));
    let error = OutsideIssuer::new(ISSUER, "https://me:hunter2@login.example").unwrap_err();
    assert!(error.to_string().contains("a password") && !error.to_string().contains("hunter2"));
}

#[tokio::test]
async fn a_wiring_mistake_stops_the_boot() {
    let plain = || OutsideIssuer::new(ISSUER, "http://login.example/keys").unwrap();
    let introspecting = |url, secret| {
        OutsideIssuer::with_verifier(ISSUER, Introspection::new(url, "notes", secret)).unwrap()
    };
    let with = |issuer| config(&Clock::new()).resolver(issuer);
    for (config, fix) in [
        (with(plain()), "allow_http"),
        (
            with(introspecting("http://login.example/i", "secret")),
            "allow_http",
        ),
        (with(introspecting("https://login.example/i", " ")), "blank"),
        (with(issuer().audience("")), "blank audience"),
        (
            AgentsConfig::new().resolver(issuer().match_user_on("email")),
            "AgentsConfig::host",
        ),
        (
            AgentsConfig::new().app_env("production").resolver(issuer()),
            "APP_URL",
        ),
    ] {
        let error = boot_error(config).unwrap_or_default();
        assert!(error.contains(fix), "{fix}: {error}");
    }
    assert_eq!(boot_error(with(plain().allow_http())), None);
}
