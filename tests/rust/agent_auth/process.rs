//! Runs `agent_app` as an operator would: with settings in the environment.

use std::collections::HashMap;
use std::process::Stdio;
use std::time::Duration;

use axum::http::Request;
use serde_json::{Value, json};
use suprnova_agents::{Fetcher, HttpFetcher};
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

use super::steps::{EXCHANGE, POLL, attempt_token, text};
use crate::support::databases::TestDatabase;

pub(super) const PROGRAM: &str = env!("CARGO_BIN_EXE_agent_app");

/// The app's environment variables.
#[derive(Clone)]
pub(super) struct Settings(HashMap<String, String>);

impl Settings {
    /// With no signing key yet.
    pub(super) fn new(database: &TestDatabase) -> Self {
        let settings = Self(HashMap::new()).with("DATABASE_URL", &database.url);
        settings
            .with("APP_URL", "http://localhost")
            .with("APP_ENV", "local")
    }

    pub(super) fn with(&self, name: &str, value: impl ToString) -> Self {
        let mut settings = self.clone();
        settings.0.insert(name.to_owned(), value.to_string());
        settings
    }

    pub(super) fn get(&self, name: &str) -> &str {
        &self.0[name]
    }

    /// Adds what `agents:key` prints, quotes and all, as `docker run --env-file` would.
    pub(super) async fn with_new_key(&self) -> Self {
        let printed = self.run("agents:key").await.unwrap();
        let lines = printed
            .trim()
            .lines()
            .map(|line| line.split_once('=').unwrap());
        lines.fold(self.clone(), |settings, (name, value)| {
            settings.with(name, value)
        })
    }

    pub(super) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .envs(&self.0);
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .kill_on_drop(true);
        command
    }

    /// What a command prints, or its error.
    pub(super) async fn run(&self, arguments: &str) -> Result<String, String> {
        let output = self
            .command(PROGRAM)
            .args(arguments.split(' '))
            .output()
            .await
            .unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() {
            Ok(out)
        } else {
            Err(error)
        }
    }

    pub(super) async fn serve(&self) -> (Process, Server) {
        let mut child = self.command(PROGRAM).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut process = Process { child, lines };
        let url = process.says("listening ").await;
        (
            process,
            Server {
                url,
                http: HttpFetcher::plain(),
            },
        )
    }
}

/// Dropping it kills the process.
pub(super) struct Process {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Process {
    /// The rest of the next line, which must start with `start`.
    pub(super) async fn says(&mut self, start: &str) -> String {
        let line = tokio::time::timeout(Duration::from_secs(60), self.lines.next_line()).await;
        let line = line
            .expect("the app says nothing")
            .unwrap()
            .expect("the app has ended");
        line.strip_prefix(start)
            .unwrap_or_else(|| panic!("the app says {line:?}"))
            .to_owned()
    }

    /// SIGKILL, which leaves it no time to tidy up.
    pub(super) async fn kill(mut self) {
        self.child.kill().await.unwrap();
    }
}

pub(super) struct Server {
    url: String,
    http: HttpFetcher,
}

impl Server {
    /// The answer's JSON, or null if none came.
    async fn send(&self, request: axum::http::request::Builder, path: &str, body: String) -> Value {
        let request = request
            .uri(format!("{}{path}", self.url))
            .header("content-type", "application/json");
        let answer = self
            .http
            .fetch(request.body(body.into()).unwrap(), usize::MAX)
            .await;
        answer.map_or(Value::Null, |answer| {
            serde_json::from_slice(answer.body()).unwrap()
        })
    }

    async fn post(&self, path: &str, body: impl ToString) -> Value {
        self.send(Request::post("/"), path, body.to_string()).await
    }

    pub(super) async fn key_ids(&self) -> Vec<String> {
        let set = self
            .send(Request::get("/"), "/.well-known/jwks.json", String::new())
            .await;
        set["keys"]
            .as_array()
            .unwrap()
            .iter()
            .map(|key| text(&key["kid"]).to_owned())
            .collect()
    }

    pub(super) async fn register(&self) -> Value {
        self.post(
            "/agent/identity",
            json!({ "type": "service_auth", "login_hint": "ann@example.com" }),
        )
        .await
    }

    pub(super) async fn confirm(&self, agent: &Value) {
        let form = json!({ "claim_attempt_token": attempt_token(&agent["claim"]), "user_code": agent["claim"]["user_code"] });
        self.post("/agent/identity/claim/complete", form).await;
    }

    pub(super) async fn poll(&self, agent: &Value) -> Value {
        self.post(
            "/oauth/token",
            format!(
                "grant_type={POLL}&claim_token={}",
                text(&agent["claim_token"])
            ),
        )
        .await
    }

    /// The tokens of a newly claimed agent.
    pub(super) async fn claimed_agent(&self) -> Value {
        let agent = self.register().await;
        self.confirm(&agent).await;
        self.poll(&agent).await
    }

    pub(super) async fn takes_assertion(&self, tokens: &Value) -> bool {
        let form = format!(
            "grant_type={EXCHANGE}&assertion={}",
            text(&tokens["identity_assertion"])
        );
        let answer = self.post("/oauth/token", form).await;
        assert!(
            answer["access_token"].is_string() || answer["error"] == "invalid_grant",
            "{answer}"
        );
        answer["access_token"].is_string()
    }

    pub(super) async fn takes_access_token(&self, tokens: &Value) -> bool {
        let request = Request::post("/").header(
            "authorization",
            format!("Bearer {}", text(&tokens["access_token"])),
        );
        let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "greet" } });
        let answer = self.send(request, "/mcp", call.to_string()).await;
        assert!(!answer.is_null());
        answer["result"]["content"][0]["text"] == "hello"
    }
}
