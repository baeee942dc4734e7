//! The exports that the npm package calls. `pkg/src/core.ts` declares them for TypeScript.

mod form_tool;
mod owners;
mod page_tool;
mod standard_schema;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::WebMcpError;
use crate::forms::DocumentWatch;
use crate::js::{Js, warn};
use crate::registry::{self, Call, ToolSet};
use crate::reply;
use crate::server::{call_directly, list_text, server_tool, server_tools};

/// Offers a front-end tool, or gives it new options.
#[wasm_bindgen(js_name = offerPageTool)]
pub fn offer_page_tool(owner: u32, options: Js, report: Js) {
    owners::offer_one(owner, page_tool::page_tool(options), report);
}

/// Offers an Inertia form as a tool, or gives it new options.
#[wasm_bindgen(js_name = offerFormTool)]
pub fn offer_form_tool(owner: u32, options: Js, report: Js) {
    owners::offer_one(owner, form_tool::form_tool(options), report);
}

/// Offers the server tools in `options.list`, in place of the owner's earlier list.
#[wasm_bindgen(js_name = offerServerTools)]
pub fn offer_server_tools(owner: u32, options: Js, report: Js) {
    owners::offer(owner, server_tools(&options.get("list"), &options), report);
}

/// Offers the server tools in the page's list element, and the marked forms.
#[wasm_bindgen(js_name = offerDocumentTools)]
pub fn offer_document_tools(owner: u32, options: Js, _report: Js) {
    let hooks = options.clone();
    let listed = RefCell::new((Js::undefined(), ToolSet::new(None)));
    let follow_list = move || {
        let (text, (last, tools)) = (list_text(), &mut *listed.borrow_mut());
        if text != *last {
            let list = text.parsed().unwrap_or(Js::undefined());
            if !list.is_array() && !text.is_missing() {
                warn(&WebMcpError::NoToolList.message());
            }
            tools.replace(server_tools(&list, &hooks));
            *last = text;
        }
    };
    owners::keep(owner, DocumentWatch::new(options, Box::new(follow_list)));
}

/// Withdraws everything that `owner` offers.
#[wasm_bindgen]
pub fn release(owner: u32) {
    owners::release(owner);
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
        Rc::new(server_tool(&entry, &Js::undefined(), None)),
        input,
        options,
    );
    future_to_promise(async { Ok(reply::into_result(call_directly(call, entry).await).into()) })
        .unchecked_into()
}
