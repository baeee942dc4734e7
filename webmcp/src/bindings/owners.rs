//! What JavaScript holds, by number. An exported class would be freed only by the garbage collector.

use std::cell::RefCell;
use std::rc::Rc;

use crate::WebMcpError;
use crate::forms::DocumentWatch;
use crate::js::{Js, concat, warn};
use crate::registry::{Tool, ToolSet};

struct Owner {
    id: u32,
    tools: ToolSet,
    watch: Option<DocumentWatch>,
}

thread_local! {
    static OWNERS: RefCell<Vec<Owner>> = const { RefCell::new(Vec::new()) };
}

#[inline(never)]
fn take(id: u32) -> Option<Owner> {
    OWNERS.with_borrow_mut(|owners| {
        let position = owners.iter().position(|owner| owner.id == id)?;
        Some(owners.swap_remove(position))
    })
}

#[inline(never)]
fn put(owner: Owner) {
    OWNERS.with_borrow_mut(|owners| owners.push(owner));
}

/// Replaces the owner's tools, and tells whether an agent would see a difference.
pub(super) fn offer(id: u32, tools: Vec<Rc<Tool>>, report: Js) -> bool {
    let report = move |error: Option<&WebMcpError>| {
        let status = if error.is_some() {
            "failed"
        } else {
            "registered"
        };
        let reason = error.map_or(Js::undefined(), |error| error.message().as_str().into());
        report.call("call", &[&Js::undefined(), &status.into(), &reason]);
    };
    let mut owner = take(id).unwrap_or_else(|| Owner {
        id,
        tools: ToolSet::new(Some(Rc::new(report))),
        watch: None,
    });
    let changed = owner.tools.replace(tools);
    put(owner);
    changed
}

/// Offers a tool, with a warning for each keyword of its schema that holds no input back.
pub(super) fn offer_one(id: u32, (tool, checked_here): (Tool, bool), report: Js) {
    let tool = Rc::new(tool);
    if offer(id, vec![tool.clone()], report) && checked_here {
        for keyword in tool.schema().unenforced_keywords() {
            warn(&concat(&[
                "The input of ",
                &tool.name,
                " is not checked against \"",
                keyword,
                "\".",
            ]));
        }
    }
}

pub(super) fn keep(id: u32, watch: DocumentWatch) {
    release(id);
    put(Owner {
        id,
        tools: ToolSet::new(None),
        watch: Some(watch),
    });
}

pub(super) fn release(id: u32) {
    drop(take(id).map(|owner| owner.watch));
}
