//! JSON-RPC batches, which only revision 2025-03-26 has.

use std::sync::Arc;

use axum::http::StatusCode;
use futures_util::future::join_all;
use serde_json::value::RawValue;

use super::Server;
use super::exchange::{Exchange, Handled};
use super::message::{Fault, Message, Reply, Revision};
use crate::budget::Subject;

const MAX_BATCH: usize = 16;

pub(super) fn is_batch(text: &str) -> bool {
    text.trim_ascii_start().starts_with('[')
}

impl Server {
    /// Checks every message before it runs any, so that a client that repeats a refused batch,
    /// after signing in or waiting, runs nothing twice. `None` if there are only notifications.
    pub(super) async fn handle_batch(
        self: &Arc<Self>,
        text: &str,
        exchange: &Exchange<'_>,
    ) -> Option<Reply> {
        let entries = match split(text, exchange) {
            Ok(entries) => entries,
            Err(fault) => return Some(fault.reply(None)),
        };
        let mut accepted = Vec::new();
        for (position, entry) in entries.iter().enumerate() {
            // The transport has counted the first.
            if position > 0
                && exchange.transport.is_http()
                && let Err(refusal) = self
                    .shared
                    .request_budget
                    .spend(Subject::of(exchange.caller))
                    .await
            {
                return Some(Fault::from(refusal).reply(None));
            }
            match self.handle_entry(entry.get(), exchange).await {
                Handled::Now(reply)
                    if reply.status > StatusCode::BAD_REQUEST && exchange.transport.is_http() =>
                {
                    return Some(reply);
                }
                handled => accepted.push(handled),
            }
        }
        let replies = join_all(accepted.into_iter().map(|handled| async {
            match handled {
                Handled::Accepted => None,
                Handled::Now(reply) => Some(reply.json.into_vec()),
                Handled::Call(running) => Some(running.reply().await.json.into_vec()),
            }
        }));
        let mut json = Vec::new();
        for reply in replies.await.into_iter().flatten() {
            json.push(if json.is_empty() { b'[' } else { b',' });
            json.extend(reply);
        }
        (!json.is_empty()).then(|| {
            json.push(b']');
            Reply::ok(json.into())
        })
    }

    async fn handle_entry(self: &Arc<Self>, text: &str, exchange: &Exchange<'_>) -> Handled {
        match Message::parse(text) {
            Ok(message) if message.params.meta.version.is_some() => {
                Handled::Now(no_batches().reply(message.id()))
            }
            Ok(message) => self.handle(&message, exchange).await,
            Err(reply) => Handled::Now(reply),
        }
    }
}

fn split<'a>(text: &'a str, exchange: &Exchange<'_>) -> Result<Vec<&'a RawValue>, Fault> {
    let header = exchange.origin.headers.get("mcp-protocol-version");
    if exchange.assumed != Revision::March2025
        || header.is_some_and(|sent| sent != Revision::March2025.as_str())
    {
        return Err(no_batches());
    }
    let entries: Vec<&RawValue> = serde_json::from_str(text)
        .map_err(|error| Fault::unparsable(format!("The body is not JSON: {error}.")))?;
    if !(1..=MAX_BATCH).contains(&entries.len()) {
        return Err(Fault::invalid_request(format!(
            "A batch holds 1 to {MAX_BATCH} messages."
        )));
    }
    Ok(entries)
}

fn no_batches() -> Fault {
    Fault::invalid_request("Only revision 2025-03-26 has batches. Send one message a request.")
}
