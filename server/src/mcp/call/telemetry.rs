//! One span and two metrics a call, named by OpenTelemetry's conventions for MCP.
//! Neither holds an argument, a result or a token.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Instant;

use axum::http::{HeaderMap, HeaderValue};
use tracing::Span;
use tracing::field::Empty;

use crate::mcp::catalog::Listed;
use crate::mcp::exchange::Exchange;
use crate::mcp::message::{Params, Revision, text_of};
use crate::mcp::series::Series;

const TRACE_HEADERS: [&str; 3] = ["traceparent", "tracestate", "baggage"];

/// Records when it is dropped, so that a cancelled call counts too.
pub(super) struct Telemetry {
    span: Span,
    listed: Arc<Listed>,
    started: Instant,
    outcome: &'static str,
}

impl Telemetry {
    pub(super) fn begin(
        listed: &Arc<Listed>,
        id: &str,
        params: &Params<'_>,
        revision: Revision,
        exchange: &Exchange<'_>,
    ) -> Self {
        let span = tracing::info_span!(
            target: "suprnova_agents::mcp",
            "tools/call",
            otel.name = %format_args!("tools/call {}", listed.name),
            otel.kind = "server",
            otel.status_code = Empty,
            mcp.method.name = "tools/call",
            mcp.protocol.version = revision.as_str(),
            gen_ai.operation.name = "execute_tool",
            gen_ai.tool.name = listed.name,
            jsonrpc.request.id = id.trim_matches('"'),
            network.transport = if exchange.transport.is_http() { "tcp" } else { "pipe" },
            caller.kind = exchange.caller.kind().as_str(),
            traceparent = Empty,
            "error.type" = Empty,
        );
        if !span.is_disabled() {
            join_trace(&span, params, exchange.origin.headers);
        }
        Self {
            span,
            listed: Arc::clone(listed),
            started: Instant::now(),
            outcome: "cancelled",
        }
    }

    /// Entering even a disabled span asks the `log` crate for its level.
    pub(super) fn span(&self) -> Span {
        match self.span.is_disabled() {
            true => Span::none(),
            false => self.span.clone(),
        }
    }

    pub(super) fn end(&mut self, outcome: &'static str) {
        self.outcome = outcome;
    }
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        let (outcome, elapsed) = (self.outcome, self.started.elapsed());
        if !matches!(outcome, "ok" | "input_required" | "unconfirmed") {
            self.span
                .record("error.type", outcome)
                .record("otel.status_code", "error");
        }
        match outcome {
            "ok" => self.listed.success_series.record(elapsed),
            other => Series::new(self.listed.tool.name(), other).record(elapsed),
        }
    }
}

/// The W3C trace context that the client put in `_meta`.
fn trace_context<'a>(params: &Params<'a>) -> impl Iterator<Item = (&'static str, Cow<'a, str>)> {
    TRACE_HEADERS
        .into_iter()
        .zip(params.meta.trace)
        .filter_map(|(name, raw)| Some((name, text_of(raw?).filter(|text| text.len() <= 8192)?)))
}

/// The route's own tracing layer then joins the same trace.
pub(super) fn carry_trace_context(params: &Params<'_>, headers: &mut HeaderMap) {
    for (name, text) in trace_context(params) {
        if let Ok(value) = HeaderValue::from_str(&text) {
            headers.insert(name, value);
        }
    }
}

fn join_trace(span: &Span, params: &Params<'_>, headers: &HeaderMap) {
    let from_headers = TRACE_HEADERS
        .into_iter()
        .filter_map(|name| Some((name, Cow::from(headers.get(name)?.to_str().ok()?))));
    let context: std::collections::HashMap<String, String> = from_headers
        .chain(trace_context(params))
        .map(|(name, text)| (name.to_owned(), text.into_owned()))
        .collect();
    let is_well_formed = |parent: &&String| {
        parent.len() == 55 && parent.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-')
    };
    let Some(parent) = context.get("traceparent").filter(is_well_formed) else {
        return;
    };
    span.record("traceparent", parent);
    #[cfg(feature = "opentelemetry")]
    {
        use tracing_opentelemetry::OpenTelemetrySpanExt;
        // This fails only where no OpenTelemetry layer is installed.
        _ = span.set_parent(opentelemetry::global::get_text_map_propagator(
            |propagator| propagator.extract(&context),
        ));
    }
}
