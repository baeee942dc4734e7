//! An app with one tool that tells who called it, and an issuer held in memory.

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::http::request::Parts;
use axum::http::{Request, StatusCode};
use serde_json::{Value, json};
use suprnova_agents::routing::get;
use suprnova_agents::{
    Account, AgentsConfig, App, Clock, Host, HostError, OutsideIssuer, Router, ToolCaller, tool,
};
use tower::ServiceExt;

use super::fake_web::FakeWeb;
use super::signer::{Signer, changed};

pub(super) const ISSUER: &str = "https://login.example";
pub(super) const KEYS: &str = "https://login.example/keys";
pub(super) const RESOURCE: &str = "https://app.example/mcp";

/// Id, email and Entra object id. The squatter has not verified its address.
const USERS: [[&str; 3]; 5] = [
    ["7", "ada@example.com", "oid-7"],
    ["8", "shared@example.com", "oid-8"],
    ["9", "shared@example.com", "oid-9"],
    ["worker", "worker@example.com", "oid-10"],
    ["squatter", "victim@example.com", "oid-11"],
];

struct Users;

impl Host for Users {
    async fn viewer(&self, _: &mut Parts) -> Result<Option<Account>, HostError> {
        Ok(None)
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        Ok(self.find("id", id).await?.pop())
    }

    async fn find(&self, field: &str, value: &str) -> Result<Vec<Account>, HostError> {
        let column = ["id", "email", "entra_oid"]
            .iter()
            .position(|name| *name == field);
        let column = column.ok_or_else(|| HostError::new("no such column"))?;
        let found = USERS.iter().filter(|user| user[column] == value);
        let account = |&[id, email, _]: &[&str; 3]| match id {
            "squatter" => Account::new(id, "epoch"),
            _ => Account::new(id, "epoch").with_verified_email(email),
        };
        Ok(found.map(account).collect())
    }
}

#[tool(name = "describe_outside_caller", description = "Tell who is calling.", callers = [user])]
async fn describe_outside_caller(caller: ToolCaller) -> Json<Value> {
    Json(json!({
        "user": caller.user_id(),
        "client": caller.client_id(),
        "scopes": caller.granted_scopes(),
    }))
}

pub(super) fn routes() -> Router {
    Router::new().route("/caller", get(describe_outside_caller))
}

pub(super) fn config(clock: &Clock) -> AgentsConfig {
    let config = AgentsConfig::new().app_url("https://app.example");
    config.host(Users).clock(clock.clone())
}

pub(super) fn app(issuer: OutsideIssuer, clock: &Clock) -> App {
    routes().agents(config(clock).resolver(issuer)).finish()
}

#[derive(Debug, PartialEq)]
pub(super) enum Outcome {
    Caller(Value),
    /// The challenge of a 401.
    Refused(String),
    Unavailable,
}

impl Outcome {
    #[track_caller]
    pub(super) fn caller(self) -> Value {
        match self {
            Self::Caller(caller) => caller,
            other => panic!("the token was not accepted: {other:?}"),
        }
    }

    #[track_caller]
    pub(super) fn assert_refused(self, reason: &str) {
        let refused = matches!(&self, Self::Refused(challenge)
            if challenge.contains("invalid_token") && challenge.contains(reason));
        assert!(refused, "expected a refusal for {reason:?}, got {self:?}");
    }
}

pub(super) async fn present(app: &App, token: &str) -> Outcome {
    let params = json!({ "name": "describe_outside_caller" });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    let request = Request::post(RESOURCE)
        .header("authorization", format!("Bearer {token}"))
        .header("content-type", "application/json")
        .header("mcp-protocol-version", "2025-11-25")
        .body(Body::from(call.to_string()));
    let response = app.clone().oneshot(request.unwrap()).await.unwrap();
    match response.status() {
        StatusCode::SERVICE_UNAVAILABLE => Outcome::Unavailable,
        StatusCode::UNAUTHORIZED => {
            let challenge = response.headers()["www-authenticate"].to_str().unwrap();
            Outcome::Refused(challenge.to_owned())
        }
        status => {
            let body = to_bytes(response.into_body(), usize::MAX).await.unwrap();
            assert_eq!(status, StatusCode::OK, "{body:?}");
            let mut answer: Value = serde_json::from_slice(&body).unwrap();
            Outcome::Caller(answer["result"]["structuredContent"].take())
        }
    }
}

/// The claims of a good token, with `changes`.
pub(super) fn claims(clock: &Clock, changes: &Value) -> Value {
    let expiry = clock.now_ms() / 1000 + 300;
    let good = json!({ "iss": ISSUER, "aud": RESOURCE, "sub": "7", "exp": expiry });
    changed(good, changes)
}

pub(super) struct World {
    pub(super) app: App,
    pub(super) clock: Clock,
    pub(super) signer: Signer,
    pub(super) web: FakeWeb,
}

impl World {
    pub(super) fn new() -> Self {
        Self::with(|issuer| issuer)
    }

    pub(super) fn with(configure: impl FnOnce(OutsideIssuer) -> OutsideIssuer) -> Self {
        let (clock, signer, web) = (Clock::new(), Signer::new("first"), FakeWeb::default());
        web.serve(KEYS, 200, signer.jwks());
        let issuer = OutsideIssuer::new(ISSUER, KEYS).unwrap();
        let app = app(configure(issuer.key_fetch(web.clone())), &clock);
        Self {
            app,
            clock,
            signer,
            web,
        }
    }

    pub(super) async fn present(&self, changes: Value) -> Outcome {
        let token = self.signer.sign("at+jwt", &claims(&self.clock, &changes));
        present(&self.app, &token).await
    }

    pub(super) async fn present_signed_by(&self, signer: &Signer) -> Outcome {
        let token = signer.sign("at+jwt", &claims(&self.clock, &json!({})));
        present(&self.app, &token).await
    }
}
