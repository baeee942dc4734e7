//! One span and two metrics a call, with no argument and no token in them.

use std::sync::{Arc, Mutex};

use metrics::{Counter, Gauge, Histogram, Key, KeyName, Metadata, Recorder, SharedString, Unit};
use opentelemetry::trace::{TraceContextExt, TracerProvider};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::SdkTracerProvider;
use serde_json::json;
use suprnova_agents::routing::post;
use suprnova_agents::{Router, tool};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::layer::SubscriberExt;

use crate::support::blog::*;
use crate::support::logs::{Logs, keep_call_sites_enabled};

const TRACE: &str = "4bf92f3577b34da6a3ce929d0e0e4736";

#[tokio::test]
async fn a_call_has_one_span_without_its_arguments_or_token() {
    let (client, _) = blog();
    let logs = Logs::capture();
    client
        .mcp()
        .bearer("writer-token")
        .call("create_post", json!({ "title": "Confidential".repeat(2) }))
        .await
        .assert_error("title");
    let text = logs.text();
    let closed: Vec<_> = text
        .lines()
        .filter(|line| line.contains("suprnova_agents::mcp: close"))
        .collect();
    assert_eq!(closed.len(), 1, "{text}");
    for field in [
        "otel.name=tools/call create_post",
        "gen_ai.tool.name=\"create_post\"",
        "mcp.protocol.version=\"2026-07-28\"",
        "error.type=\"tool_error\"",
    ] {
        assert!(closed[0].contains(field), "{field} is not in {text}");
    }
    assert!(!text.contains("Confidential") && !text.contains("writer-token"));
}

#[tool(name = "trace_id", description = "Name the trace.", callers = [public])]
async fn trace_id() -> String {
    tracing::Span::current()
        .context()
        .span()
        .span_context()
        .trace_id()
        .to_string()
}

#[tokio::test]
async fn the_span_joins_the_callers_trace() {
    keep_call_sites_enabled();
    opentelemetry::global::set_text_map_propagator(TraceContextPropagator::new());
    let layer = tracing_opentelemetry::layer()
        .with_tracer(SdkTracerProvider::builder().build().tracer("test"));
    let _guard = tracing::subscriber::set_default(tracing_subscriber::registry().with(layer));

    let mcp = serve(Router::new().route("/trace", post(trace_id)), config())
        .0
        .mcp();
    let parent = format!("00-{TRACE}-00f067aa0ba902b7-01");
    let in_meta = mcp.request(
        "tools/call",
        json!({ "name": "trace_id", "_meta": { "traceparent": parent } }),
    );
    let in_header = mcp
        .request("tools/call", json!({ "name": "trace_id" }))
        .header("traceparent", &parent);
    for request in [in_meta, in_header] {
        assert_eq!(request.send().await.result()["content"][0]["text"], TRACE);
    }
}

#[derive(Default)]
struct Recorded(Arc<Mutex<Vec<String>>>);

struct Series(Arc<Mutex<Vec<String>>>, String);

impl metrics::CounterFn for Series {
    fn increment(&self, by: u64) {
        self.0.lock().unwrap().push(format!("{} +{by}", self.1));
    }

    fn absolute(&self, _: u64) {}
}

impl metrics::HistogramFn for Series {
    fn record(&self, _: f64) {
        self.0.lock().unwrap().push(self.1.clone());
    }
}

impl Recorded {
    fn series(&self, key: &Key) -> Arc<Series> {
        let labels: Vec<_> = key.labels().map(metrics::Label::value).collect();
        Arc::new(Series(
            Arc::clone(&self.0),
            format!("{} {}", key.name(), labels.join(" ")),
        ))
    }
}

impl Recorder for Recorded {
    fn describe_counter(&self, _: KeyName, _: Option<Unit>, _: SharedString) {}
    fn describe_gauge(&self, _: KeyName, _: Option<Unit>, _: SharedString) {}
    fn describe_histogram(&self, _: KeyName, _: Option<Unit>, _: SharedString) {}

    fn register_counter(&self, key: &Key, _: &Metadata<'_>) -> Counter {
        Counter::from_arc(self.series(key))
    }

    fn register_gauge(&self, _: &Key, _: &Metadata<'_>) -> Gauge {
        Gauge::noop()
    }

    fn register_histogram(&self, key: &Key, _: &Metadata<'_>) -> Histogram {
        Histogram::from_arc(self.series(key))
    }
}

#[tokio::test]
async fn calls_are_counted_and_timed_by_tool_and_outcome() {
    let recorded = Recorded::default();
    let _guard = metrics::set_default_local_recorder(&recorded);
    let (client, _) = blog();
    client.mcp().call("search_posts", query()).await;
    client.mcp().call("create_post", title()).await;
    client.mcp().call("made_up_by_a_stranger", title()).await;
    assert_eq!(
        *recorded.0.lock().unwrap(),
        [
            "mcp.server.tool.calls search_posts ok +1",
            "mcp.server.operation.duration search_posts ok",
            "mcp.server.tool.calls create_post denied +1",
            "mcp.server.operation.duration create_post denied",
        ]
    );
}
