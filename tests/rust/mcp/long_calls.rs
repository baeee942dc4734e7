//! Timeouts, progress, keep-alives and cancellation, on tokio's paused clock.

use std::time::Duration;

use axum::Extension;
use axum::body::{Body, Bytes};
use axum::extract::Request;
use serde_json::json;
use suprnova_agents::routing::post;
use suprnova_agents::testing::TestClient;
use suprnova_agents::{Progress, Router, tool, tool_input};
use tokio::time::{sleep, timeout};
use tower::ServiceExt;

use crate::support::blog::*;

#[tool_input]
struct Wait {
    /// How long to take.
    seconds: u64,
}

#[tool(name = "wait_a_while", description = "Wait.", callers = [public])]
async fn wait(Extension(runs): Extension<Runs>, form: Wait) {
    sleep(Duration::from_secs(form.seconds)).await;
    runs.add("finished");
}

#[tool(name = "build_report", description = "Take long.", callers = [public], timeout = 120)]
async fn report(progress: Progress, form: Wait) -> &'static str {
    progress.report(0, 2);
    sleep(Duration::from_secs(form.seconds)).await;
    progress.describe(1, None, "half\nway");
    progress.report(1, 2);
    progress.report(f64::NAN, 2);
    progress.report(2, 2);
    std::mem::forget(progress);
    "built"
}

fn slow() -> (TestClient, Runs) {
    serve(
        Router::new()
            .route("/wait", post(wait))
            .route("/report", post(report)),
        config(),
    )
}

#[tokio::test(start_paused = true)]
async fn a_call_is_stopped_at_its_timeout() {
    let (client, runs) = slow();
    client
        .mcp()
        .call("wait_a_while", json!({ "seconds": 31 }))
        .await
        .assert_error("no answer within 30s");
    client
        .mcp()
        .call("build_report", json!({ "seconds": 121 }))
        .await
        .assert_error("no answer within 120s");
    runs.assert_none();
}

#[tokio::test(start_paused = true)]
async fn a_long_call_becomes_a_stream_with_keep_alives() {
    let (client, _) = slow();
    let answer = client
        .mcp()
        .call("build_report", json!({ "seconds": 89 }))
        .await;
    assert_eq!(
        (
            answer.header("content-type"),
            answer.header("x-accel-buffering")
        ),
        (Some("text/event-stream"), Some("no"))
    );
    assert_eq!(
        (
            answer.text().matches(": keep-alive\n\n").count(),
            answer.events().len()
        ),
        (5, 1)
    );
    assert_eq!(answer.result()["content"][0]["text"], "built");

    let json_only = client
        .mcp()
        .header("accept", "application/json")
        .call("build_report", json!({ "seconds": 89 }))
        .await;
    assert_eq!(
        json_only.assert_ok().header("content-type"),
        Some("application/json")
    );
}

#[tokio::test(start_paused = true)]
async fn progress_rises_comes_before_the_result_and_only_when_asked_for() {
    let (client, _) = slow();
    for (revision, token, seconds) in [("2026-07-28", json!("t"), 1), ("2025-06-18", json!(4), 0)] {
        let params = json!({ "name": "build_report", "arguments": { "seconds": seconds }, "_meta": { "progressToken": token } });
        let events = client
            .mcp()
            .revision(revision)
            .request("tools/call", params)
            .send()
            .await
            .events();
        let reports: Vec<_> = events.iter().map(|event| event["params"].clone()).collect();
        assert_eq!(
            json!(reports),
            json!([
                { "progressToken": token, "progress": 0.0, "total": 2.0 },
                { "progressToken": token, "progress": 1.0, "message": "half\nway" },
                { "progressToken": token, "progress": 2.0, "total": 2.0 },
                null,
            ])
        );
        assert_eq!(
            (&events[0]["method"], &events[3]["id"]),
            (&json!("notifications/progress"), &json!(1))
        );
    }
    assert_eq!(
        client
            .post("/report")
            .json(&json!({ "seconds": 1 }))
            .send()
            .await
            .text(),
        "built"
    );
}

#[tokio::test(start_paused = true)]
async fn a_disconnect_cancels_on_the_newest_revision_alone() {
    for leaves_after in [1, 20] {
        for (revision, finishes) in [("2026-07-28", false), ("2025-11-25", true)] {
            let (client, runs) = slow();
            let mcp = client.mcp().revision(revision);
            let call = mcp.call("wait_a_while", json!({ "seconds": 25 }));
            assert!(
                timeout(Duration::from_secs(leaves_after), call)
                    .await
                    .is_err()
            );
            sleep(Duration::from_secs(60)).await;
            assert_eq!(
                runs.all().len(),
                usize::from(finishes),
                "{revision} after {leaves_after} s"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_body_that_never_ends_is_refused() {
    let send = async |body: Body| {
        app(routes(), config())
            .0
            .oneshot(Request::post("/mcp").body(body).unwrap())
            .await
            .unwrap()
            .status()
    };
    let silent = futures_util::stream::pending::<std::io::Result<Bytes>>();
    assert_eq!(send(Body::from_stream(silent)).await, 408);
    let endless = futures_util::stream::repeat_with(|| {
        std::io::Result::Ok(Bytes::from_static(&[b' '; 4096]))
    });
    assert_eq!(send(Body::from_stream(endless)).await, 413);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_stops_reading_does_not_hold_the_handler_up() {
    let (app, runs) = app(Router::new().route("/wait", post(wait)), config());
    let params = json!({ "name": "wait_a_while", "arguments": { "seconds": 20 } });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    let request = Request::post("/mcp")
        .header("accept", "text/event-stream")
        .body(call.to_string());
    let _unread = app.oneshot(request.unwrap()).await.unwrap();
    sleep(Duration::from_secs(10)).await;
    assert_eq!(runs.all(), ["finished"]);
}
