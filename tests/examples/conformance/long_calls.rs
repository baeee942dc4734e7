//! Tools that report progress, wait to be cancelled or need a yes, and a record of what they did.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};
use suprnova_agents::routing::{get, post};
use suprnova_agents::{Progress, Router, tool};
use tokio::time::sleep;

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/progress", post(count))
        .route("/wait", post(wait))
        .route("/erase", post(erase))
        .route("/events", get(events))
        .with_state(Events::default())
}

/// How often each thing has happened.
#[derive(Clone, Default)]
struct Events(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    waiting: u64,
    waited: u64,
    erased: u64,
}

#[tool(name = "test_tool_with_progress", description = "Count to 100.", callers = [public])]
async fn count(progress: Progress) -> &'static str {
    for done in [0, 50, 100] {
        progress.report(done, 100);
        sleep(Duration::from_millis(50)).await;
    }
    "Counted."
}

/// Lives as long as the handler's future, so it is dropped by a cancellation too.
struct Waiting(Events);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.0.lock().unwrap().waiting -= 1;
    }
}

#[tool(name = "wait", description = "Report once, then wait three seconds.", callers = [public])]
async fn wait(State(events): State<Events>, progress: Progress) -> &'static str {
    events.0.lock().unwrap().waiting += 1;
    let _waiting = Waiting(events.clone());
    progress.describe(0, None, "Waiting");
    sleep(Duration::from_secs(3)).await;
    events.0.lock().unwrap().waited += 1;
    "Waited."
}

#[tool(name = "erase", description = "Erase, once the user agrees.", callers = [public], confirm = "Erase everything?")]
async fn erase(State(events): State<Events>) -> &'static str {
    events.0.lock().unwrap().erased += 1;
    "Erased."
}

#[tool(name = "events", description = "Count what `wait` and `erase` have done.", callers = [public], annotations(read_only))]
async fn events(State(events): State<Events>) -> Json<Value> {
    let counts = events.0.lock().unwrap();
    Json(json!({ "waiting": counts.waiting, "waited": counts.waited, "erased": counts.erased }))
}
