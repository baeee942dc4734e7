//! The order of a call: tool, headers, access, budget, the user's answers, then the route.

use std::sync::Arc;

use axum::body::Bytes;
use tracing::Instrument;

use super::Running;
use super::telemetry::{Telemetry, carry_trace_context};
use crate::dispatch::{build_request, mcp_target, receive, route};
use crate::mcp::Server;
use crate::mcp::catalog::Listed;
use crate::mcp::exchange::{Exchange, Handled};
use crate::mcp::message::{Fault, Params, Raw, Revision, text_of};
use crate::tool::{Arguments, Call, Report, Visit};

impl Server {
    pub(in crate::mcp) async fn call(
        self: &Arc<Self>,
        id: &str,
        params: &Params<'_>,
        revision: Revision,
        exchange: &Exchange<'_>,
    ) -> Result<Handled, Fault> {
        let (listed, mut arguments) = self.find(params, revision, exchange)?;
        let (tool, caller) = (&listed.tool, exchange.caller);
        let mut telemetry = Telemetry::begin(listed, id, params, revision, exchange);
        if let Err(denial) = tool.definition.admits(caller) {
            telemetry.end("denied");
            return Ok(Handled::Now(self.deny(
                tool.definition,
                denial,
                id,
                revision,
            )));
        }
        let counted = self.runtime().count_call(caller).await;
        counted.inspect_err(|_| telemetry.end("over_budget"))?;

        let uri = match listed
            .fixed_target
            .clone()
            .map_or_else(|| mcp_target(tool, arguments.value()?), Ok)
        {
            Ok(uri) => uri,
            Err(message) => {
                telemetry.end("tool_error");
                return Ok(Handled::Now(self.error_result(id, &message, revision)));
            }
        };
        let mut request = build_request(
            tool,
            uri,
            arguments.json.clone(),
            exchange.origin,
            &self.shared.forwarding,
        );
        carry_trace_context(params, request.headers_mut());

        let token = params
            .meta
            .progress_token
            .filter(|_| exchange.transport.carries_progress());
        let (sender, reports) = token.map(|_| Report::channel()).unzip();
        let mut call = Call {
            tool: Arc::clone(tool),
            caller: caller.clone(),
            arguments: Some(arguments),
            progress: sender,
            answers: None,
        };
        call.answers = (self.round(&call, id, revision).read_answers(params))
            .inspect_err(|_| telemetry.end("invalid_state"))?;
        if let Some(reply) = self.round(&call, id, revision).confirm() {
            telemetry.end("unconfirmed");
            return Ok(Handled::Now(reply));
        }

        let visit = Arc::new(Visit::new(Arc::clone(self.runtime()), Some(call)));
        request.extensions_mut().insert(Arc::clone(&visit));
        let mut routed = route(&self.app, request);
        let limits = &self.shared.limits;
        let timeout = tool.definition.timeout.unwrap_or(limits.call_timeout);
        let (server, id, span) = (Arc::clone(self), Box::<str>::from(id), telemetry.span());
        let work = async move {
            let call = visit.call.as_ref().expect("the visit was made for a call");
            let max_bytes = server.shared.limits.max_result_bytes;
            let sequel = server.sequel(call);
            let answer = receive(&mut routed, &visit, timeout, max_bytes).await;
            // A handler that ran out of time still holds its locks.
            drop(routed);
            let (reply, outcome) = server.round(call, &id, revision).end(answer);
            telemetry.end(outcome);
            if let Some(sequel) = sequel {
                sequel.run().await;
            }
            reply
        };
        // Older revisions say that a disconnect is not a cancellation.
        let outlives_client = exchange.transport.is_http() && !revision.is_modern();
        Ok(Handled::Call(Running::new(
            Box::pin(work.instrument(span)),
            token.zip(reports),
            outlives_client,
        )))
    }

    fn find(
        &self,
        params: &Params<'_>,
        revision: Revision,
        exchange: &Exchange<'_>,
    ) -> Result<(&Arc<Listed>, Arguments), Fault> {
        let name = params
            .name
            .and_then(text_of)
            .ok_or_else(|| Fault::invalid_params("params.name must be a tool's name."))?;
        let listed = self
            .catalog
            .get(&name)
            .filter(|listed| self.runtime().shows(exchange.caller, &listed.tool));
        let listed = listed.ok_or_else(|| {
            Fault::invalid_params(format!("There is no tool named `{name:.100}`."))
        })?;
        let mut arguments = match params.arguments.map(Raw::get) {
            Some(json) if !json.starts_with('{') => {
                return Err(Fault::invalid_params("params.arguments must be an object."));
            }
            // Nothing would check the arguments of a tool that takes none.
            Some(json) if (listed.tool.definition.input)().is_some() => Arguments::new(
                exchange.body.slice_ref(json.as_bytes()),
                params.parsed_arguments.take(),
            ),
            _ => Arguments::new(Bytes::from_static(b"{}"), None),
        };
        if !listed.header_arguments.is_empty() && exchange.transport.is_http() {
            let values = arguments.value().map_err(Fault::invalid_params)?;
            for marked in &listed.header_arguments {
                marked.check(values, exchange.origin.headers, revision)?;
            }
        }
        Ok((listed, arguments))
    }
}
