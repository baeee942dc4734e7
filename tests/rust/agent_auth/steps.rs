//! What an agent, its user and its provider do.

use std::convert::Infallible;
use std::process::ExitCode;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use clap::Parser;
use serde_json::{Value, json};
use suprnova_agents::AgentsCommand;
use suprnova_agents::testing::TestResponse;

use super::fixture::{APP, Node, PROVIDER, REGISTRATIONS};
use crate::issuers::signer::changed;

pub(super) const EXCHANGE: &str = "urn:ietf:params:oauth:grant-type:jwt-bearer";
pub(super) const POLL: &str = "urn:workos:agent-auth:grant-type:claim";
pub(super) const ID_JAG: &str = "urn:ietf:params:oauth:token-type:id-jag";
pub(super) const REVOKED: &str =
    "https://schemas.workos.com/events/agent/auth/identity/assertion/revoked";
pub(super) const MINUTE: u64 = 60;
pub(super) const HOUR: u64 = 3600;
pub(super) const DAY: u64 = 86_400;

#[track_caller]
pub(super) fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is no string"))
}

#[track_caller]
pub(super) fn ok(response: TestResponse) -> Value {
    response.assert_status(200).json()
}

/// Checks the status and the error code, and answers the body.
#[track_caller]
pub(super) fn refused(response: TestResponse, status: u16, code: &str) -> Value {
    let body = response.assert_status(status).json();
    assert_eq!(body["error"], code, "{body}");
    body
}

/// The header (0) or the claims (1) of a JWT.
pub(super) fn jwt_part(jwt: &Value, index: usize) -> Value {
    let part = text(jwt).split('.').nth(index).unwrap();
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(part).unwrap()).unwrap()
}

pub(super) fn attempt_token(ceremony: &Value) -> &str {
    text(&ceremony["verification_uri"])
        .split_once("claim_attempt_token=")
        .unwrap()
        .1
}

pub(super) fn wrong_code(ceremony: &Value) -> String {
    format!(
        "{:06}",
        (text(&ceremony["user_code"]).parse::<u32>().unwrap() + 1) % 1_000_000
    )
}

#[derive(Parser)]
struct CommandLine {
    #[command(subcommand)]
    command: AgentsCommand,
}

impl Node {
    pub(super) fn pass(&self, seconds: u64) {
        self.world.clock.advance(Duration::from_secs(seconds));
    }

    pub(super) fn now(&self) -> i64 {
        self.world.clock.now_ms() / 1000
    }

    pub(super) async fn run(&self, arguments: &str) {
        let command = CommandLine::parse_from(format!("app {arguments}").split(' ')).command;
        let code = command
            .run(async { Ok::<_, Infallible>(self.app.clone()) })
            .await;
        assert_eq!(code, ExitCode::SUCCESS);
    }

    pub(super) async fn count(&self, rows: &str) -> i64 {
        suprnova_agents::AgentAuth::migrate(&self.world.database.open())
            .await
            .unwrap();
        self.world.database.count(rows).await
    }

    pub(super) async fn assert_no_registration(&self) {
        assert_eq!(self.count(REGISTRATIONS).await, 0);
    }

    pub(super) async fn register(&self, body: Value) -> TestResponse {
        self.client.post("/agent/identity").json(&body).send().await
    }

    pub(super) async fn anonymous(&self) -> Value {
        ok(self.register(json!({ "type": "anonymous" })).await)
    }

    pub(super) async fn for_email(&self, email: &str) -> Value {
        ok(self
            .register(json!({ "type": "service_auth", "login_hint": email }))
            .await)
    }

    pub(super) async fn ask_claim(&self, agent: &Value, email: &str) -> TestResponse {
        let body = json!({ "claim_token": agent["claim_token"], "email": email });
        self.client
            .post("/agent/identity/claim")
            .json(&body)
            .send()
            .await
    }

    pub(super) async fn ceremony(&self, agent: &Value, email: &str) -> Value {
        ok(self.ask_claim(agent, email).await)["claim_attempt"].take()
    }

    pub(super) async fn read_claim(&self, user: &str, ceremony: &Value) -> TestResponse {
        let path = format!(
            "/agent/identity/claim/attempt?claim_attempt_token={}",
            attempt_token(ceremony)
        );
        self.client.acting_as(user).get(&path).send().await
    }

    pub(super) async fn enter(&self, user: &str, ceremony: &Value, code: &str) -> TestResponse {
        let form = [
            ("claim_attempt_token", attempt_token(ceremony)),
            ("user_code", code),
        ];
        self.client
            .acting_as(user)
            .post("/agent/identity/claim/complete")
            .form(&form)
            .send()
            .await
    }

    pub(super) async fn confirm(&self, user: &str, ceremony: &Value) -> TestResponse {
        self.enter(user, ceremony, text(&ceremony["user_code"]))
            .await
    }

    pub(super) async fn token_request(&self, form: &[(&str, &str)]) -> TestResponse {
        self.client.post("/oauth/token").form(form).send().await
    }

    pub(super) async fn poll(&self, agent: &Value) -> TestResponse {
        self.token_request(&[
            ("grant_type", POLL),
            ("claim_token", text(&agent["claim_token"])),
        ])
        .await
    }

    pub(super) async fn exchange(&self, holder: &Value) -> TestResponse {
        self.token_request(&[
            ("grant_type", EXCHANGE),
            ("assertion", text(&holder["identity_assertion"])),
        ])
        .await
    }

    /// Has `user` claim an agent, and answers its tokens.
    pub(super) async fn claim(&self, agent: &Value, user: &str) -> Value {
        let ceremony = self.ceremony(agent, &format!("{user}@example.com")).await;
        ok(self.confirm(user, &ceremony).await);
        ok(self.poll(agent).await)
    }

    pub(super) async fn call(&self, tokens: &Value) -> TestResponse {
        let mcp = self.client.mcp().bearer(text(&tokens["access_token"]));
        mcp.call("describe_agent", json!({})).await
    }

    /// Who the tool sees.
    pub(super) async fn caller(&self, tokens: &Value) -> Value {
        self.call(tokens).await.assert_ok().output()
    }

    /// Neither the access token nor the assertion works.
    pub(super) async fn assert_cut_off(&self, tokens: &Value) {
        self.call(tokens).await.assert_status(401);
        refused(self.exchange(tokens).await, 400, "invalid_grant");
    }

    fn provider_claims(&self) -> Value {
        let jti = fastrand::u128(..).to_string();
        json!({ "iss": PROVIDER, "sub": "user-1", "aud": format!("{APP}/mcp"), "jti": jti, "iat": self.now() })
    }

    /// The claims of a good ID-JAG for ann, with `changes`.
    pub(super) fn id_jag_claims(&self, changes: &Value) -> Value {
        let usual = json!({
            "client_id": "assistant", "exp": self.now() + 300, "auth_time": self.now() - 60,
            "email": "Ann@Example.com", "email_verified": true,
        });
        changed(changed(self.provider_claims(), &usual), changes)
    }

    pub(super) fn id_jag(&self, changes: &Value) -> String {
        self.world
            .provider
            .sign("oauth-id-jag+jwt", &self.id_jag_claims(changes))
    }

    pub(super) async fn present(&self, id_jag: &str) -> TestResponse {
        self.register(
            json!({ "type": "identity_assertion", "assertion_type": ID_JAG, "assertion": id_jag }),
        )
        .await
    }

    pub(super) async fn assert_identity(&self, changes: Value) -> TestResponse {
        self.present(&self.id_jag(&changes)).await
    }

    /// Links the provider's user to ann, and answers the agent's tokens.
    pub(super) async fn delegate(&self) -> Value {
        let agent = refused(
            self.assert_identity(json!({})).await,
            401,
            "interaction_required",
        );
        ok(self.confirm("ann", &agent["claim"]).await);
        ok(self.poll(&agent).await)
    }

    pub(super) fn event_claims(&self, changes: &Value) -> Value {
        changed(
            changed(
                self.provider_claims(),
                &json!({ "events": { REVOKED: {} } }),
            ),
            changes,
        )
    }

    pub(super) fn event(&self, changes: &Value) -> String {
        self.world
            .provider
            .sign("secevent+jwt", &self.event_claims(changes))
    }

    pub(super) async fn notify(&self, event: &str) -> TestResponse {
        let request = self
            .client
            .post("/agent/event/notify")
            .header("content-type", "application/secevent+jwt");
        request.body(event.to_owned()).send().await
    }
}
