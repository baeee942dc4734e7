mod asking;
mod batches;
mod endpoints;
mod long_calls;
mod messages;
mod origins;
mod results;
mod telemetry;
mod tokens;

use serde_json::Value;
use suprnova_agents::testing::{TestClient, TestRequest, TestResponse};

const REVISIONS: [&str; 4] = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26"];

/// A message as `curl` sends it, with no MCP header.
fn bare(client: &TestClient, message: Value) -> TestRequest {
    client.post("/mcp").json(&message)
}

#[track_caller]
fn assert_fault(answer: &TestResponse, status: u16, code: i32) {
    assert_eq!(
        answer.assert_status(status).json()["error"]["code"],
        code,
        "{answer:?}"
    );
}
