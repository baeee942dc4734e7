//! From the server's list to tools that an agent can call.

use std::rc::Rc;

use suprnova_webmcp_schema::wire::{ELEMENT_ID, MAX_PAGE_TOOLS};

use super::request::{prepare, send};
use crate::consent::ask;
use crate::js::{Js, concat, document, warn};
use crate::registry::{Call, HINTS, Tool};
use crate::reply::{self, Reply};

/// The text of the page's list element. Sanitised HTML can hold an id, but no script element.
pub(crate) fn list_text() -> Js {
    document()
        .call_with("querySelector", &concat(&["script#", ELEMENT_ID]))
        .get("text")
}

/// The tools of `list`. `hooks` may have the functions `confirm` and `refresh`.
pub(crate) fn server_tools(list: &Js, hooks: &Js) -> Vec<Rc<Tool>> {
    let mut tools = Vec::new();
    for entry in &list.to_vec() {
        let mut tool = server_tool(entry, hooks, None);
        if tools.len() >= MAX_PAGE_TOOLS {
            tool.refuse("A page offers at most 64 server tools.");
        }
        tools.push(Rc::new(tool));
    }
    tools
}

/// `keep` holds the Rust closures behind `hooks` for as long as a call may need them.
pub(crate) fn server_tool(entry: &Js, hooks: &Js, keep: Option<Rc<dyn std::any::Any>>) -> Tool {
    let annotations = entry.get("annotations");
    let (route, hooks) = (entry.clone(), hooks.clone());
    let run = move |call| {
        let _ = &keep;
        Box::pin(run(call, route.clone(), hooks.clone())) as _
    };
    Tool::new(entry, HINTS.map(|hint| annotations.is(hint)), Rc::new(run))
}

async fn run(mut call: Call, entry: Js, hooks: Js) -> Reply {
    // The request is made first, so that the user is not asked about one that cannot be sent.
    prepare(&mut call, &entry)?;
    let annotations = entry.get("annotations");
    if entry.is("confirm") || annotations.is("consequentialHint") {
        ask(&call, &entry.text("confirm"), &hooks).await?;
    }
    // And again, because the CSRF token may have changed while they thought.
    let request = prepare(&mut call, &entry)?;
    let response = send(request, &call).await;
    // A call that failed on the way, or in the handler, may still have written.
    let refused = matches!(&response, Ok(response) if (400..500).contains(&response.status));
    if !refused
        && !annotations.is("readOnlyHint")
        && let Err(thrown) = hooks.call_async("refresh", &[]).await
    {
        warn(&concat(&[
            "The page was not refreshed: ",
            &thrown.message(),
        ]));
    }
    reply::from_answer(&response?.answer())
}
