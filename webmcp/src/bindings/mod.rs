//! The exports that JavaScript calls. `pkg/src/core.ts` declares them for TypeScript.
//!
//! An `owner` is the function that hears how its tools fare.

#[cfg(feature = "bindings-html")]
pub mod document;
#[cfg(feature = "bindings-inertia")]
mod form_tool;
mod page_tool;
mod standard_schema;

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::js::{Js, start, warn};
use crate::registry::{self, Call, Tool};
use crate::{reply, server};

/// A fifth of the size of the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Offers a tool, with a warning for each keyword of its schema that holds no input back.
#[inline(never)]
fn offer(owner: &Js, tool: Rc<Tool>) {
    if registry::replace(owner, vec![tool.clone()]) && !tool.source.is("standard") {
        for keyword in tool.schema().unenforced_keywords() {
            warn(
                Js::from("The input of ")
                    .plus(&tool.name)
                    .plus(" is not checked against ")
                    .plus(keyword.as_str()),
            );
        }
    }
}

/// Offers a front-end tool, or gives it new options.
#[wasm_bindgen(js_name = offerPageTool)]
pub fn offer_page_tool(owner: Js, options: Js) {
    offer(&owner, page_tool::page_tool(options));
}

/// Offers an Inertia form as a tool, or gives it new options.
#[cfg(feature = "bindings-inertia")]
#[wasm_bindgen(js_name = offerFormTool)]
pub fn offer_form_tool(owner: Js, options: Js) {
    offer(&owner, form_tool::form_tool(options));
}

/// Offers the server tools in `options.list`, in place of the owner's earlier list.
#[wasm_bindgen(js_name = offerServerTools)]
pub fn offer_server_tools(owner: Js, options: Js) {
    registry::replace(&owner, server::server_tools(options.get("list"), &options));
}

/// Withdraws everything that `owner` offers.
#[wasm_bindgen]
pub fn release(owner: Js) {
    #[cfg(feature = "bindings-html")]
    document::release(&owner);
    registry::replace(&owner, Vec::new());
}

/// The tools on the page, whether or not the browser has WebMCP.
#[wasm_bindgen(js_name = listTools)]
pub fn list_tools() -> Js {
    registry::definitions()
}

/// Calls a tool as the browser would.
#[wasm_bindgen(js_name = callTool)]
pub fn call_tool(name: Js, input: Js, options: Js) -> Js {
    registry::dispatch(name, input, options)
}

/// Calls a server tool for the page's own code.
#[wasm_bindgen(js_name = callServerTool)]
pub fn call_server_tool(entry: Js, input: Js, options: Js) -> Js {
    let call = Call::new(
        server::server_tool(entry, Js::undefined(), ()),
        input,
        options,
    );
    let running: crate::js::Task<reply::Reply> = Box::pin(server::run(call, Js::undefined()));
    start(Box::pin(async { reply::into_result(running.await) }))
}
