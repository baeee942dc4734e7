//! From a message to the method that answers it.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Server;
use super::exchange::{Exchange, Handled};
use super::message::{
    Fault, Line, Message, Params, Reply, Revision, RoutingHeaders, check_routing_headers,
    negotiate, text_of,
};
use crate::caller::ToolCaller;
use crate::tool::{Denial, Tool};

/// A list changes only with a deployment or a new token. It depends on the token, so no cache may share it.
const CACHE_HINTS: &str = r#","ttlMs":60000,"cacheScope":"private""#;

impl Server {
    pub(super) async fn handle(
        self: &Arc<Self>,
        message: &Message<'_>,
        exchange: &Exchange<'_>,
    ) -> Handled {
        let (Some(id), Some(method)) = (message.id(), message.method()) else {
            return Handled::Accepted;
        };
        let handled = match revision_of(message, method, exchange) {
            Ok(revision) if method == "tools/call" => {
                self.call(id, &message.params, revision, exchange).await
            }
            Ok(revision) => self
                .answer(id, method, &message.params, revision, exchange.caller)
                .map(Handled::Now),
            Err(fault) => Err(fault),
        };
        handled.unwrap_or_else(|fault| Handled::Now(fault.reply(Some(id))))
    }

    fn answer(
        &self,
        id: &str,
        method: &str,
        params: &Params<'_>,
        revision: Revision,
        caller: &ToolCaller,
    ) -> Result<Reply, Fault> {
        let result = match (method, revision.is_modern()) {
            ("tools/list", _) => return self.list(id, params, revision, caller),
            ("server/discover", true) => return Ok(self.discover(id, revision)),
            ("initialize", false) => self.introduce(json!({
                "protocolVersion": params.offered_revision().as_str(),
                "serverInfo": self.info,
            })),
            ("ping", false) => json!({}),
            _ => return Err(Fault::unknown_method(method, revision)),
        };
        Ok(self.result(id, result, revision))
    }

    fn discover(&self, id: &str, revision: Revision) -> Reply {
        let members = self
            .introduce(json!({ "supportedVersions": Revision::NEWEST_FIRST.map(Revision::as_str) }))
            .to_string();
        let mut result = self.begin_result(id, members.len() + 64);
        result
            .push(&members[1..members.len() - 1])
            .push(CACHE_HINTS);
        self.end_result(result, revision)
    }

    fn introduce(&self, mut result: Value) -> Value {
        result["capabilities"] = json!({ "tools": {} });
        if let Some(instructions) = &self.settings.instructions {
            result["instructions"] = instructions.as_str().into();
        }
        result
    }

    fn list(
        &self,
        id: &str,
        params: &Params<'_>,
        revision: Revision,
        caller: &ToolCaller,
    ) -> Result<Reply, Fault> {
        if params.cursor.is_some_and(|cursor| cursor.get() != r#""""#) {
            return Err(Fault::invalid_params(
                "The list has one page, so there is no such cursor.",
            ));
        }
        let is_listed = |tool: &Tool| {
            let within_reach = match tool.definition.admits(caller) {
                Ok(()) | Err(Denial::SignIn) => true,
                Err(Denial::MissingScope) => self.settings.lists_upgradable_tools,
                Err(Denial::WrongKind(_)) => false,
            };
            within_reach && self.runtime().shows(caller, tool)
        };
        let sees_all = caller.is_guest() && self.runtime().filter.is_none();
        let entries = self
            .catalog
            .entries(revision, (!sees_all).then_some(is_listed));
        let mut result = self.begin_result(id, Line::room_to_share(entries.len()) + 64);
        result
            .push(r#""tools":["#)
            .push_shared(&entries, &entries)
            .push("]");
        if revision.is_modern() {
            result.push(CACHE_HINTS);
        }
        Ok(self.end_result(result, revision))
    }
}

impl Params<'_> {
    /// The revision that an `initialize` with these parameters settles on.
    pub(super) fn offered_revision(&self) -> Revision {
        Revision::offer(self.protocol_version.and_then(text_of).as_deref())
    }
}

fn revision_of(
    message: &Message<'_>,
    method: &str,
    exchange: &Exchange<'_>,
) -> Result<Revision, Fault> {
    let headers = exchange
        .transport
        .is_http()
        .then(|| RoutingHeaders::of(exchange.origin.headers));
    let revision = negotiate(message, method, headers.as_ref(), exchange.assumed)?;
    headers.map_or(Ok(()), |headers| {
        check_routing_headers(message, method, &headers, revision)
    })?;
    Ok(revision)
}
