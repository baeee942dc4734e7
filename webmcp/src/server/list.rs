//! From the server's list to tools that an agent can call.

use std::rc::Rc;

use suprnova_webmcp_schema::wire::{ELEMENT_ID, TOOL_REDIRECT_HEADER};

use super::request::prepare;
use crate::consent::{ask, require_yes};
use crate::js::{Js, document, warn};
use crate::registry::{Call, HINTS, Tool};
use crate::reply::{self, Reply};

pub(super) const NO_ANSWER: &str =
    "The server did not answer, so the call may or may not have run: ";

/// The text of the page's list element. Sanitised HTML can hold an id, but no script element.
pub(crate) fn list_text() -> Js {
    document()
        .call("querySelector", (Js::from("script#").plus(ELEMENT_ID),))
        .get("text")
}

/// The tools of `list`. `hooks` may have the functions `confirm`, `fetch` and `refresh`.
#[cfg(feature = "bindings")]
pub(crate) fn server_tools(list: Js, hooks: &Js) -> Vec<Rc<Tool>> {
    let mut tools = Vec::new();
    for entry in list.into_items() {
        tools.push(server_tool(entry, hooks.clone(), ()));
    }
    tools
}

/// `closures` are those behind `hooks`, which live for as long as a call may need them.
pub(crate) fn server_tool(entry: Js, hooks: Js, closures: impl Sized + 'static) -> Rc<Tool> {
    let annotations = entry.get("annotations");
    let run = move |call| {
        let _ = &closures;
        Box::pin(run(call, hooks.clone())) as _
    };
    Tool::new(entry, &annotations, &HINTS, Box::new(run))
}

/// With no `hooks`, the call is the page's own, and neither asks the user nor refreshes.
pub(crate) async fn run(mut call: Call, hooks: Js) -> Reply {
    // The user is not asked about a request that cannot be made.
    let mut request = prepare(&mut call)?;
    let entry = &call.tool.source;
    let writes = !entry.get("annotations").is("readOnlyHint");
    if hooks.is_truthy()
        && (entry.is("confirm") || entry.get("annotations").is("consequentialHint"))
    {
        require_yes(ask(&call, entry.get("confirm"), &hooks).await)?;
        // The CSRF token may have changed while they thought.
        request = prepare(&mut call)?;
    }

    let mut response = Js::undefined();
    let own_fetch = hooks.get("fetch");
    let fetch = if own_fetch.is_truthy() {
        own_fetch
    } else {
        Js::global("fetch")
    };
    let mut body = fetch.call_async("call", (Js::window(), request)).await;
    if let Ok(head) = body {
        response = head;
        body = response.call_async("arrayBuffer", ()).await;
    }
    // A call that failed on the way, or in the handler, may still have written.
    let refused = response.get("status").message().matches("^[04]");
    if hooks.is_truthy()
        && writes
        && !refused
        && let Err(thrown) = hooks.call_async("refresh", ()).await
    {
        warn(Js::from("The page was not refreshed: ").plus(thrown.message()));
    }
    match body {
        Ok(body) => reply::from_http(
            &response,
            response.get("headers").call("get", (TOOL_REDIRECT_HEADER,)),
            &body,
        ),
        Err(thrown) => Err(Js::from(NO_ANSWER).plus(thrown.message())),
    }
}
