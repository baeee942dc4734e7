//! Tokens that a real provider, the npm package `oidc-provider`, issued on loopback.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use suprnova_agents::{Clock, Introspection, OutsideIssuer};

use super::fixture::{Outcome, RESOURCE, app, present};
use super::signer::changed;

const SCRIPT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/rust/issuers/oidc-provider.mjs"
);

struct Provider {
    process: Child,
    answers: BufReader<ChildStdout>,
    issuer: String,
    format: &'static str,
}

impl Provider {
    fn start(format: &'static str) -> Self {
        let mut node = Command::new("node");
        let process = node
            .arg(SCRIPT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = process.spawn().expect("Node is not on PATH");
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut provider = Self {
            process,
            answers,
            issuer: String::new(),
            format,
        };
        provider.issuer = provider.read()["issuer"].as_str().unwrap().to_owned();
        provider
    }

    fn read(&mut self) -> Value {
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).expect("oidc-provider stopped; has `npm ci` been run?")
    }

    fn ask(&mut self, changes: &Value) -> Value {
        let usual = json!({ "from": "issuer", "resource": RESOURCE, "format": self.format, "alg": "RS256" });
        writeln!(
            self.process.stdin.as_ref().unwrap(),
            "{}",
            changed(usual, changes)
        )
        .unwrap();
        self.read()
    }

    fn token(&mut self, changes: &Value) -> String {
        let answer = self.ask(changes);
        let token = answer["access_token"].as_str();
        token.unwrap_or_else(|| panic!("{answer}")).to_owned()
    }

    fn by_keys(&self) -> OutsideIssuer {
        OutsideIssuer::new(&self.issuer, format!("{}/jwks", self.issuer)).unwrap()
    }

    fn by_introspection(&self, secret: &str) -> OutsideIssuer {
        let url = format!("{}/token/introspection", self.issuer);
        let introspection = Introspection::new(url, "notes app", secret);
        OutsideIssuer::with_verifier(&self.issuer, introspection).unwrap()
    }

    /// The checks that hold however a token is verified.
    async fn check(&mut self, issuer: impl Fn(&Self) -> OutsideIssuer) {
        let clock = Clock::new();
        let by_id = app(issuer(self), &clock);
        let good = self.token(&json!({}));
        let expected = json!({ "user": "7", "client": "editor", "scopes": ["notes:read"] });
        assert_eq!(present(&by_id, &good).await.caller(), expected);

        for (changes, reason) in [
            (
                json!({ "resource": "https://other.example/mcp" }),
                "another audience",
            ),
            (
                json!({ "from": "another issuer with the same keys" }),
                "not known",
            ),
        ] {
            present(&by_id, &self.token(&changes))
                .await
                .assert_refused(reason);
        }

        let by_email = app(
            issuer(self).user_claim("email").match_user_on("email"),
            &clock,
        );
        let email =
            |flag| json!({ "claims": { "email": "worker@example.com", "email_verified": flag } });
        let verified = present(&by_email, &self.token(&email(true))).await;
        assert_eq!(verified.caller()["user"], "worker");
        present(&by_email, &self.token(&email(false)))
            .await
            .assert_refused("not verified");

        clock.advance(Duration::from_secs(300 + 61));
        present(&by_id, &good).await.assert_refused("expired");
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[tokio::test]
async fn its_jwts_are_verified_against_its_published_keys() {
    let mut provider = Provider::start("jwt");
    provider.check(Provider::by_keys).await;

    let app = app(provider.by_keys(), &Clock::new());
    for alg in "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 EdDSA Ed25519".split(' ') {
        let outcome = present(&app, &provider.token(&json!({ "alg": alg }))).await;
        assert!(matches!(outcome, Outcome::Caller(_)), "{alg}: {outcome:?}");
    }
    for (changes, reason) in [
        (json!({ "alg": "HS256" }), "asymmetric"),
        (
            json!({ "from": "the same name with another key" }),
            "signature",
        ),
    ] {
        present(&app, &provider.token(&changes))
            .await
            .assert_refused(reason);
    }
}

#[tokio::test]
async fn its_opaque_tokens_are_introspected() {
    const SECRET: &str = "a+b:c%d e";
    let mut provider = Provider::start("opaque");
    provider
        .check(|provider| provider.by_introspection(SECRET))
        .await;

    let misconfigured = app(provider.by_introspection("wrong"), &Clock::new());
    let app = app(provider.by_introspection(SECRET), &Clock::new());
    let tokens = provider.ask(&json!({}));
    let [access, refresh] =
        ["access_token", "refresh_token"].map(|name| tokens[name].as_str().unwrap());
    assert_eq!(present(&misconfigured, access).await, Outcome::Unavailable);
    present(&app, refresh).await.assert_refused("no aud");
    let jwt = provider.token(&json!({ "format": "jwt" }));
    present(&app, &jwt).await.assert_refused("not known");

    present(&app, access).await.caller();
    assert_eq!(provider.ask(&json!({ "revoke": access }))["status"], 200);
    present(&app, access).await.assert_refused("not known");
}
