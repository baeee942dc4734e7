//! The requests of both lifecycles, for tests that need real credentials.

use std::convert::Infallible;
use std::process::ExitCode;

use clap::Parser;
use serde_json::{Value, json};
use suprnova_agents::testing::{TestClient, TestResponse};
use suprnova_agents::{AgentsCommand, App, CallLimit, Database, OAuthClient, OAuthServer};

use crate::oauth::fixture::{CALLBACK, CLIENT, Changes, authorize_path, code_form, query_of, text};

/// An OAuth server that knows the one client which these steps use.
pub(crate) fn oauth_server(database: Database) -> OAuthServer {
    let server = OAuthServer::new().connection(database);
    server.client(OAuthClient::new(CLIENT, "Editor", [CALLBACK]))
}

pub(crate) const UNLIMITED: CallLimit = CallLimit::per_minute(u32::MAX);

pub(crate) struct Steps {
    app: App,
    pub(crate) client: TestClient,
}

#[derive(Parser)]
struct CommandLine {
    #[command(subcommand)]
    command: AgentsCommand,
}

impl Steps {
    pub(crate) fn new(app: App) -> Self {
        let client = TestClient::new(app.clone());
        Self { app, client }
    }

    pub(crate) async fn prune(&self) {
        let command = CommandLine::parse_from(["app", "agents:prune"]).command;
        let app = async { Ok::<_, Infallible>(self.app.clone()) };
        assert_eq!(command.run(app).await, ExitCode::SUCCESS);
    }

    async fn post(&self, path: &str, form: Changes<'_>) -> TestResponse {
        self.client.post(path).form(form).send().await
    }

    async fn post_as(&self, user: &str, path: &str, form: Changes<'_>) -> TestResponse {
        let browser = self.client.acting_as(user);
        browser.post(path).form(form).send().await
    }

    /// The id of a new pending authorization.
    pub(crate) async fn authorize(&self, user: &str, changes: Changes<'_>) -> String {
        let request = self.client.acting_as(user).get(&authorize_path(changes));
        query_of(&request.send().await)["authorization"].clone()
    }

    pub(crate) async fn decide(&self, user: &str, id: &str, decision: &str) -> TestResponse {
        let path = format!("/oauth/authorizations/{id}");
        self.post_as(user, &path, &[("decision", decision)]).await
    }

    /// Trades the code in an approval's answer.
    pub(crate) async fn exchange(&self, approved: &Value) -> TestResponse {
        let redirect = text(&approved["redirect_to"]);
        let mut query = form_urlencoded::parse(redirect.split_once('?').unwrap().1.as_bytes());
        let (_, code) = query.find(|(name, _)| name == "code").unwrap();
        self.post("/oauth/token", &code_form(&code)).await
    }

    /// The tokens of a new grant.
    pub(crate) async fn connect(&self, user: &str, changes: Changes<'_>) -> Value {
        let id = self.authorize(user, changes).await;
        let approved = ok(self.decide(user, &id, "approve").await);
        ok(self.exchange(&approved).await)
    }

    pub(crate) async fn refresh(&self, token: &str) -> TestResponse {
        let form = [
            ("grant_type", "refresh_token"),
            ("refresh_token", token),
            ("client_id", CLIENT),
        ];
        self.post("/oauth/token", &form).await
    }

    pub(crate) async fn revoke(&self, token: &str) {
        let form = [("token", token), ("client_id", CLIENT)];
        self.post("/oauth/revoke", &form).await.assert_status(200);
    }

    /// `kind` is `grant` or `agent`.
    pub(crate) async fn disconnect(&self, user: &str, kind: &str, id: &str) {
        let answer = self.post_as(user, "/oauth/connected", &[(kind, id)]).await;
        answer.assert_status(303);
    }

    pub(crate) async fn register(&self, body: Value) -> TestResponse {
        self.client.post("/agent/identity").json(&body).send().await
    }

    pub(crate) async fn anonymous(&self) -> Value {
        ok(self.register(json!({ "type": "anonymous" })).await)
    }

    pub(crate) async fn trade_assertion(&self, holder: &Value, more: Changes<'_>) -> TestResponse {
        let assertion = text(&holder["identity_assertion"]);
        let grant = "urn:ietf:params:oauth:grant-type:jwt-bearer";
        let form = [("grant_type", grant), ("assertion", &assertion)];
        self.post("/oauth/token", &[&form, more].concat()).await
    }

    pub(crate) async fn ask_for_claim(&self, agent: &Value, user: &str) -> TestResponse {
        let body =
            json!({ "claim_token": agent["claim_token"], "email": format!("{user}@example.com") });
        let request = self.client.post("/agent/identity/claim");
        request.json(&body).send().await
    }

    pub(crate) async fn confirm(&self, user: &str, ceremony: &Value) -> TestResponse {
        let (link, code) = (
            text(&ceremony["verification_uri"]),
            text(&ceremony["user_code"]),
        );
        let form = [
            ("claim_attempt_token", link.split_once('=').unwrap().1),
            ("user_code", &code),
        ];
        self.post_as(user, "/agent/identity/claim/complete", &form)
            .await
    }

    pub(crate) async fn poll(&self, agent: &Value) -> TestResponse {
        let token = text(&agent["claim_token"]);
        let grant = "urn:workos:agent-auth:grant-type:claim";
        self.post(
            "/oauth/token",
            &[("grant_type", grant), ("claim_token", &token)],
        )
        .await
    }

    /// Has `user` claim an anonymous agent, and answers its tokens.
    pub(crate) async fn claim(&self, agent: &Value, user: &str) -> Value {
        let asked = ok(self.ask_for_claim(agent, user).await);
        ok(self.confirm(user, &asked["claim_attempt"]).await);
        ok(self.poll(agent).await)
    }
}

#[track_caller]
pub(crate) fn ok(response: TestResponse) -> Value {
    response.assert_status(200).json()
}
