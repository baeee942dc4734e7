use serde_json::{Value, json};
use suprnova_agents::{
    App, Clock, Introspection, OutsideIssuer, ResolveError, TokenVerifier, async_trait,
};

use super::fake_web::FakeWeb;
use super::fixture::{ISSUER, Outcome, app, claims, present};

const ENDPOINT: &str = "https://login.example/introspect";

struct OneToken(Value);

#[async_trait]
impl TokenVerifier for OneToken {
    async fn verify(&self, token: &str) -> Result<Value, ResolveError> {
        (token == "known")
            .then(|| self.0.clone())
            .ok_or(ResolveError::NotMine)
    }
}

fn verified_by(verifier: impl TokenVerifier) -> App {
    app(
        OutsideIssuer::with_verifier(ISSUER, verifier).unwrap(),
        &Clock::new(),
    )
}

fn introspecting(status: u16, body: impl ToString) -> App {
    let web = FakeWeb::default();
    web.serve(ENDPOINT, status, body);
    verified_by(Introspection::new(ENDPOINT, "notes", "secret").fetcher(web))
}

/// An app that introspects and one with a verifier of its own, both told these claims.
fn both(changes: &Value) -> [App; 2] {
    let mut answer = claims(&Clock::new(), changes);
    answer["active"] = true.into();
    [introspecting(200, &answer), verified_by(OneToken(answer))]
}

#[tokio::test]
async fn a_verifier_may_leave_out_the_issuer_and_the_expiry() {
    for app in both(&json!({ "iss": null, "exp": null, "scope": "notes:read" })) {
        let caller = present(&app, "known").await.caller();
        assert_eq!(
            caller,
            json!({ "user": "7", "client": null, "scopes": ["notes:read"] })
        );
    }
}

#[tokio::test]
async fn what_a_verifier_answers_is_checked_like_a_jwt() {
    for (changes, reason) in [
        (
            json!({ "aud": "https://other.example/mcp" }),
            "another audience",
        ),
        (json!({ "aud": null }), "no aud"),
        (json!({ "exp": 1 }), "expired"),
        (json!({ "nbf": 99_999_999_999_u64 }), "future"),
        (json!({ "iss": "https://other.example" }), "another issuer"),
        (json!({ "sub": null }), "does not name a user"),
    ] {
        for app in both(&changes) {
            present(&app, "known").await.assert_refused(reason);
        }
    }
}

#[tokio::test]
async fn an_inactive_token_or_a_refresh_token_is_refused() {
    for (changes, reason) in [
        (json!({ "active": false }), "not known"),
        (
            json!({ "active": true, "token_use": "refresh_token" }),
            "not an access token",
        ),
        (
            json!({ "active": true, "typ": "Refresh" }),
            "not an access token",
        ),
    ] {
        let app = introspecting(200, claims(&Clock::new(), &changes));
        present(&app, "known").await.assert_refused(reason);
    }
}

#[tokio::test]
async fn an_introspection_endpoint_that_fails_is_an_outage() {
    for (status, body) in [
        (500, ""),
        (401, "{}"),
        (200, "<html>"),
        (200, r#"{"active":"true"}"#),
    ] {
        let outcome = present(&introspecting(status, body), "known").await;
        assert_eq!(outcome, Outcome::Unavailable, "{status} {body}");
    }
}

#[tokio::test]
async fn other_kinds_of_token_are_no_access_tokens() {
    let world = super::fixture::World::new();
    for typ in ["oauth-id-jag+jwt", "application/Logout+JWT", "id_token+jwt"] {
        let token = world.signer.sign(typ, &claims(&world.clock, &json!({})));
        present(&world.app, &token)
            .await
            .assert_refused("not an access token");
    }
    for kind in ["refresh_token", "Offline", "id_token", "ID"] {
        let answer = claims(&world.clock, &json!({ "active": true, "token_type": kind }));
        present(&introspecting(200, answer), "known")
            .await
            .assert_refused("not an access token");
    }
}

#[tokio::test]
async fn an_issuers_own_fault_is_an_outage_and_no_verdict_on_the_token() {
    let app = introspecting(400, json!({ "error": "invalid_request" }));
    assert_eq!(present(&app, "known").await, Outcome::Unavailable);
}

#[tokio::test]
async fn a_deployment_needs_its_url_and_a_shared_verifier_its_settings() {
    use suprnova_agents::{AgentsConfig, Router};
    let boots = |config: AgentsConfig, endpoint| {
        let verifier = std::sync::Arc::new(Introspection::new(endpoint, "notes", "secret"));
        let issuer = OutsideIssuer::with_verifier(ISSUER, verifier).unwrap();
        Router::<()>::new()
            .try_agents(config.resolver(issuer))
            .map(drop)
            .map_err(|fault| fault.to_string())
    };
    let [local, deployed] =
        ["local", "production"].map(|name| move || AgentsConfig::new().app_env(name));
    assert!(
        boots(deployed(), ENDPOINT)
            .unwrap_err()
            .contains("OutsideIssuer needs APP_URL")
    );
    assert_eq!(
        boots(deployed().app_url("https://app.example"), ENDPOINT),
        Ok(())
    );
    assert_eq!(boots(local(), ENDPOINT), Ok(()));
    assert!(boots(local(), "not a URL").is_err());
    let shared = verified_by(std::sync::Arc::new(OneToken(claims(
        &Clock::new(),
        &json!({}),
    ))));
    present(&shared, "known").await.caller();
}
