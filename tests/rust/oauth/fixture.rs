//! The blog with an OAuth server, and the steps that a client and a user take against it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use suprnova_agents::testing::{TestClient, TestResponse};
use suprnova_agents::{AgentsConfig, App, Clock, OAuthClient, OAuthServer, Router};

use crate::issuers::fake_web::FakeWeb;
use crate::support::blog;
use crate::support::databases::TestDatabase;
use crate::support::sign_in::Users;

pub(crate) const CLIENT: &str = "editor";
pub(crate) const CALLBACK: &str = "https://editor.example/callback";
// The example in RFC 7636, appendix B.
pub(crate) const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
pub(crate) const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

pub(crate) const MINUTE: Duration = Duration::from_secs(60);
pub(crate) const DAY: Duration = Duration::from_secs(86_400);

/// Replace the fields of the same name. An empty value leaves a field out.
pub(crate) type Changes<'a> = &'a [(&'a str, &'a str)];

/// What every node of one app shares.
#[derive(Clone)]
pub(crate) struct World {
    pub(crate) database: Arc<TestDatabase>,
    pub(crate) users: Users,
    pub(crate) clock: Clock,
    pub(crate) web: FakeWeb,
}

impl World {
    pub(crate) fn on(database: TestDatabase) -> Self {
        Self {
            database: Arc::new(database),
            users: Users::new(),
            clock: Clock::new(),
            web: FakeWeb::default(),
        }
    }

    pub(crate) async fn new() -> Self {
        Self::on(TestDatabase::sqlite().await)
    }

    pub(crate) fn server(&self) -> OAuthServer {
        OAuthServer::new()
            .connection(self.database.open())
            .client_metadata_fetcher(self.web.clone())
            .client(OAuthClient::new(CLIENT, "Editor", [CALLBACK]))
            .client(OAuthClient::new("other", "Other", [CALLBACK]))
    }

    pub(crate) fn config(&self, server: OAuthServer) -> AgentsConfig {
        let config = blog::config().host(self.users.clone());
        config.clock(self.clock.clone()).oauth_server(server)
    }

    pub(crate) fn node(&self) -> Node {
        self.node_with(|server| server)
    }

    pub(crate) fn node_with(&self, change: impl FnOnce(OAuthServer) -> OAuthServer) -> Node {
        self.serve(blog::routes(), self.config(change(self.server())))
    }

    pub(crate) fn serve(&self, routes: Router, config: AgentsConfig) -> Node {
        self.node_of(blog::app(routes, config).0)
    }

    pub(crate) fn node_of(&self, app: App) -> Node {
        let guest = TestClient::new(app.clone());
        Node {
            ann: guest.acting_as("ann"),
            world: self.clone(),
            guest,
            app,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) world: World,
    pub(crate) app: App,
    pub(crate) guest: TestClient,
    pub(crate) ann: TestClient,
}

pub(crate) struct Tokens {
    pub(crate) access: String,
    pub(crate) refresh: String,
    pub(crate) scope: String,
}

impl Tokens {
    #[track_caller]
    pub(crate) fn of(response: &TestResponse) -> Self {
        let answer = response.assert_status(200).json();
        Self {
            access: text(&answer["access_token"]),
            refresh: text(&answer["refresh_token"]),
            scope: text(&answer["scope"]),
        }
    }
}

impl Node {
    pub(crate) async fn new() -> Self {
        World::new().await.node()
    }

    pub(crate) async fn authorize(&self, changes: Changes<'_>) -> TestResponse {
        self.ann.get(&authorize_path(changes)).send().await
    }

    /// The id of a new pending authorization of Ann's.
    pub(crate) async fn pending(&self, changes: Changes<'_>) -> String {
        query_of(&self.authorize(changes).await)["authorization"].clone()
    }

    pub(crate) async fn decide(&self, id: &str, decision: &str) -> TestResponse {
        let form = [("authorization", id), ("decision", decision)];
        self.ann.post("/oauth/approve").form(&form).send().await
    }

    pub(crate) async fn code(&self, changes: Changes<'_>) -> String {
        let id = self.pending(changes).await;
        query_of(&self.decide(&id, "approve").await)["code"].clone()
    }

    pub(crate) async fn exchange(&self, code: &str, changes: Changes<'_>) -> TestResponse {
        self.post("token", &code_form(code), changes).await
    }

    /// `changes` apply to both the authorization and the exchange.
    pub(crate) async fn connect(&self, changes: Changes<'_>) -> Tokens {
        Tokens::of(&self.exchange(&self.code(changes).await, changes).await)
    }

    pub(crate) async fn refresh(&self, token: &str, changes: Changes<'_>) -> TestResponse {
        let form = [
            ("grant_type", "refresh_token"),
            ("refresh_token", token),
            ("client_id", CLIENT),
        ];
        self.post("token", &form, changes).await
    }

    pub(crate) async fn revoke(&self, token: &str, changes: Changes<'_>) -> TestResponse {
        self.post(
            "revoke",
            &[("token", token), ("client_id", CLIENT)],
            changes,
        )
        .await
    }

    pub(crate) async fn register(&self, metadata: Value) -> TestResponse {
        self.guest
            .post("/oauth/register")
            .json(&metadata)
            .send()
            .await
    }

    /// The id of a new public client.
    pub(crate) async fn register_public(&self, name: &str, redirect_uri: &str) -> String {
        let metadata = json!({ "client_name": name, "redirect_uris": [redirect_uri], "token_endpoint_auth_method": "none" });
        text(&self.register(metadata).await.assert_status(201).json()["client_id"])
    }

    /// Calls a tool that needs `posts:write`.
    pub(crate) async fn call(&self, token: &str) -> TestResponse {
        self.guest
            .mcp()
            .bearer(token)
            .call("create_post", blog::title())
            .await
    }

    /// Counts rows in one of the server's tables, such as `grants`.
    pub(crate) async fn rows(&self, table: &str) -> i64 {
        OAuthServer::migrate(&self.world.database.open())
            .await
            .unwrap();
        self.world
            .database
            .count(&format!("suprnova_oauth_{table}"))
            .await
    }

    async fn post(&self, endpoint: &str, form: Changes<'_>, changes: Changes<'_>) -> TestResponse {
        let request = self.guest.post(&format!("/oauth/{endpoint}"));
        request.form(&with(form, changes)).send().await
    }
}

pub(crate) fn code_form(code: &str) -> [(&str, &str); 5] {
    [
        ("grant_type", "authorization_code"),
        ("code", code),
        ("client_id", CLIENT),
        ("redirect_uri", CALLBACK),
        ("code_verifier", VERIFIER),
    ]
}

pub(crate) fn authorize_path(changes: Changes<'_>) -> String {
    let query = [
        ("response_type", "code"),
        ("client_id", CLIENT),
        ("redirect_uri", CALLBACK),
        ("code_challenge", CHALLENGE),
        ("code_challenge_method", "S256"),
        ("scope", "posts:read posts:write"),
        ("state", "a b&c"),
    ];
    let mut path = form_urlencoded::Serializer::new(String::new());
    format!(
        "/oauth/authorize?{}",
        path.extend_pairs(with(&query, changes)).finish()
    )
}

pub(crate) fn with<'a>(fields: Changes<'a>, changes: Changes<'a>) -> Vec<(&'a str, &'a str)> {
    let kept = fields
        .iter()
        .filter(|(name, _)| changes.iter().all(|(other, _)| other != name));
    kept.chain(changes)
        .filter(|(_, value)| !value.is_empty())
        .copied()
        .collect()
}

#[track_caller]
pub(crate) fn location(response: &TestResponse) -> &str {
    response.assert_status(303).header("location").unwrap()
}

/// The query of the address that a response redirects to.
#[track_caller]
pub(crate) fn query_of(response: &TestResponse) -> HashMap<String, String> {
    let (_, query) = location(response).split_once('?').unwrap();
    form_urlencoded::parse(query.as_bytes())
        .into_owned()
        .collect()
}

#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().expect("a string").to_owned()
}

#[track_caller]
pub(crate) fn assert_refused(response: &TestResponse, status: u16, error: &str) {
    assert_eq!(
        response.assert_status(status).json()["error"],
        error,
        "{response:?}"
    );
}

/// Starts all of them at once, each as a task.
pub(crate) async fn at_once<F>(count: usize, request: impl Fn(usize) -> F) -> Vec<TestResponse>
where
    F: Future<Output = TestResponse> + Send + 'static,
{
    let tasks: tokio::task::JoinSet<_> = (0..count).map(request).collect();
    tasks.join_all().await
}

/// The tokens in `answers`, all others of which must be `invalid_grant`.
pub(crate) fn winners(answers: &[TestResponse]) -> Vec<Tokens> {
    let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status() == 200);
    lost.iter()
        .for_each(|answer| assert_refused(answer, 400, "invalid_grant"));
    won.into_iter().map(Tokens::of).collect()
}
