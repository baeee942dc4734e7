//! The tools under test. Each notes what it was given.

use std::cell::RefCell;

use axum::body::Bytes;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use serde_json::{Value, json};
use suprnova_agents::routing::{get, post};
use suprnova_agents::{Router, ToolCaller, tool, tool_input, tool_scopes};

thread_local! {
    /// What each handler saw since this was last emptied.
    pub(crate) static RUNS: RefCell<Vec<Value>> = RefCell::default();
    /// The body that `answer` gives.
    pub(crate) static ANSWER: RefCell<Bytes> = RefCell::default();
}

fn note(seen: Value) {
    RUNS.with_borrow_mut(|runs| runs.push(seen));
}

tool_scopes! {
    pub(crate) mod scope {
        WRITE = "write" => "Write";
    }
}

#[tool_input]
struct Text {
    /// Any text.
    text: String,
}

#[tool(name = "echo", description = "Repeat a text.", callers = [public])]
async fn echo(input: Text) -> String {
    note(json!(input.text));
    input.text
}

#[tool(name = "answer", description = "Label any bytes as JSON.", callers = [public])]
async fn answer() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], ANSWER.take())
}

#[tool(name = "write", description = "Need a token.", callers = [user], scopes = [scope::WRITE])]
async fn write(caller: ToolCaller, headers: HeaderMap) {
    let names: Vec<_> = headers.keys().map(|name| name.as_str()).collect();
    note(json!({ "user": caller.user_id(), "headers": names }));
}

#[tool(name = "erase", description = "Ask first.", callers = [public], confirm = "Erase it?")]
async fn erase() {
    note(json!("erased"));
}

#[tool_input]
struct Place {
    /// One segment.
    id: String,
    /// The other segments.
    rest: String,
    /// A part of the query.
    q: String,
}

#[tool(name = "open", description = "Take a path.", callers = [public])]
async fn open(place: Place) {
    note(json!([place.id, place.rest, place.q]));
}

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/echo", post(echo))
        .route("/answer", post(answer))
        .route("/write", post(write))
        .route("/erase", post(erase))
        .route("/files/{id}/at/{*rest}", get(open))
        .route("/files/all/at/{*rest}", get(async || note(json!("astray"))))
        .fallback(async || note(json!("astray")))
}
