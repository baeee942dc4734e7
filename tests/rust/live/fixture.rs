//! An app of those components, and what the page's script sends it.

use axum::Extension;
use axum::response::Html;
use serde_json::{Value, json};
use suprnova_agents::live::{Live, LiveConfig, LiveError, island};
use suprnova_agents::routing::get;
use suprnova_agents::testing::{TestClient, TestRequest, TestResponse};
use suprnova_agents::{AgentsConfig, App, Database, Gate, LiveMountRequest, Router, ToolCaller};

use super::components::{Counter, Log, Tally};
use crate::support::blog::{self, Runs, writer};

pub(super) async fn page(live: Live<Runs>) -> Result<Html<String>, LiveError> {
    let islands = [
        island!(live, "left-pane", Counter::mount(1, "<b>Left</b>".into())).await?,
        island!(live, "right", Counter::mount(20, "Right".into())).await?,
        island!(live, "tally", Tally::mount(0, "owner-of-the-page".into())).await?,
        island!(live, format!("log-{}", 1), Log::default()).await?,
    ];
    Ok(Html(islands.map(|island| island.to_string()).concat()))
}

pub(super) fn routes() -> Router<Runs> {
    let router = Router::new().route("/", get(page));
    router.live::<Counter>().live::<Tally>().live::<Log>()
}

pub(super) fn gate() -> Gate {
    Gate::new()
        .define("live:app.tally.mount", |_, mount: &LiveMountRequest| {
            let start = mount.property("start").and_then(Value::as_u64);
            start.is_some_and(|start| start < 100)
        })
        .define("live:app.tally.reset", |caller, tally: &Tally| {
            caller.is_user() && tally.count() < 10
        })
}

pub(super) fn in_memory() -> LiveConfig {
    LiveConfig::new().connection(Database::connect_lazy("sqlite::memory:").unwrap())
}

pub(super) fn config() -> AgentsConfig {
    let key = "a key for tests, of 32 characters or more";
    blog::config().app_key(key).live(in_memory()).gate(gate())
}

pub(super) fn app(routes: Router<Runs>, config: AgentsConfig, runs: &Runs) -> App {
    let routes = routes.agents(config).layer(Extension(runs.clone()));
    routes.with_state(runs.clone()).finish()
}

pub(super) fn serve(config: AgentsConfig) -> (TestClient, Runs) {
    let runs = Runs::default();
    (TestClient::new(app(routes(), config, &runs)), runs)
}

/// A call of `add_to_tally` over MCP, by user 7.
pub(super) async fn add(client: &TestClient, mut start: Value, amount: u64) -> TestResponse {
    start["arguments"] = json!({ "amount": amount });
    call(client, writer("7"), "add_to_tally", start).await
}

pub(super) async fn call(
    client: &TestClient,
    caller: ToolCaller,
    tool: &str,
    input: Value,
) -> TestResponse {
    client.mcp().as_caller(caller).call(tool, input).await
}

pub(super) fn mount(start: u64) -> Value {
    json!({ "mount": { "start": start } })
}

/// The input that goes on from a result.
pub(super) fn after(result: &Value) -> Value {
    json!({ "handle": result["handle"].as_str().expect("the result has a handle") })
}

#[derive(Clone)]
pub(super) struct Island {
    pub(super) url: String,
    pub(super) snapshot: String,
    pub(super) tools: Value,
    pub(super) html: String,
}

impl Island {
    pub(super) async fn find(client: &TestClient, key: &str) -> Self {
        let page = client.get("/").send().await;
        let page = page.assert_ok().text();
        let (_, rest) = page.split_once(&format!(r#"live:key="{key}""#)).unwrap();
        let between =
            |start: &str, end: &str| rest.split_once(start).unwrap().1.split_once(end).unwrap().0;
        Self {
            url: between(r#"live:url=""#, "\"").into(),
            snapshot: between(r#"live:snapshot=""#, "\"").into(),
            tools: serde_json::from_str(&between(r#"live:tools=""#, "\"").replace("&quot;", "\""))
                .unwrap(),
            html: between("\">", "</div>").into(),
        }
    }

    pub(super) fn tool_names(&self) -> Vec<&str> {
        let tools = self.tools.as_array().unwrap().iter();
        tools.map(|tool| tool["name"].as_str().unwrap()).collect()
    }

    pub(super) fn click(&self, client: &TestClient, action: &str, fields: &str) -> TestRequest {
        let body = json!({ "snapshot": self.snapshot, "fields": fields });
        client.post(&format!("{}/{action}", self.url)).json(&body)
    }

    pub(super) fn call(&self, client: &TestClient, tool: &str, arguments: Value) -> TestRequest {
        client.tool(
            tool,
            json!({ "snapshot": self.snapshot, "arguments": arguments }),
        )
    }

    pub(super) fn refresh(&self, client: &TestClient) -> TestRequest {
        client
            .post(&self.url)
            .json(&json!({ "snapshot": self.snapshot }))
    }

    /// Takes the answer's snapshot and HTML, and gives the answer.
    #[track_caller]
    pub(super) fn patch(&mut self, answer: TestResponse) -> Value {
        let patch = answer.output();
        for (key, kept) in [("snapshot", &mut self.snapshot), ("html", &mut self.html)] {
            if let Some(text) = patch[key].as_str() {
                *kept = text.into();
            }
        }
        patch
    }
}
