//! An app of those components, and calls of its tally over MCP.

use axum::Extension;
use axum::response::Html;
use serde_json::{Value, json};
use suprnova_agents::live::{Live, LiveConfig, LiveError, island};
use suprnova_agents::routing::get;
use suprnova_agents::testing::{TestClient, TestResponse};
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
