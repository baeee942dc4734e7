//! The tools of a page with no bundler: its list element and its marked forms.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use crate::error::NO_TOOL_LIST;
use crate::forms::DocumentWatch;
use crate::js::{Js, warn};
use crate::registry::Owner;
use crate::server::{list_text, server_tools};

thread_local! {
    static WATCHES: RefCell<Vec<(Js, DocumentWatch)>> = const { RefCell::new(Vec::new()) };
}

/// Offers the server tools in the page's list element, and the marked forms.
#[wasm_bindgen(js_name = offerDocumentTools)]
pub fn offer_document_tools(owner: Js, options: Js) {
    let (hooks, listed, last) = (options.clone(), Owner::new(), RefCell::new(Js::undefined()));
    let follow_list = move || {
        let text = list_text();
        if last.replace(text.clone()) != text {
            let list = text.parsed();
            if !list.is_array() && !text.is_missing() {
                warn(NO_TOOL_LIST.into());
            }
            listed.offer(server_tools(list, &hooks));
        }
    };
    let watch = DocumentWatch::new(options, Box::new(follow_list));
    WATCHES.with_borrow_mut(|watches| watches.push((owner, watch)));
}

pub(super) fn release(owner: &Js) {
    WATCHES.with_borrow_mut(|watches| watches.retain(|(other, _)| other != owner));
}
