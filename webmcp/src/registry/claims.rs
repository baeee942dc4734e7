//! The tools that owners want on the page, in the order they came.
//!
//! The first tool of a name has it. The others wait, as those of a page do that mounts before the
//! old page has left.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Tool, sync};
use crate::js::Js;

thread_local! {
    static CLAIMS: RefCell<Vec<Rc<Tool>>> = const { RefCell::new(Vec::new()) };
}

/// A copy, so that the page's code may change the claims while they are gone through.
#[inline(never)]
pub(super) fn all() -> Vec<Rc<Tool>> {
    CLAIMS.with_borrow(Vec::clone)
}

/// The tool that has `name`.
#[inline(never)]
pub(super) fn holder(name: &Js) -> Option<Rc<Tool>> {
    CLAIMS.with_borrow(|claims| {
        claims
            .iter()
            .find(|tool| tool.name == *name && tool.flaw.is_missing())
            .cloned()
    })
}

/// Makes `tools` all that `owner` offers, and tells whether an agent would see a difference.
/// A name that stays keeps its place in line.
///
/// An owner is any object. If it is a function, it hears how each of its tools fares.
pub(crate) fn replace(owner: &Js, mut tools: Vec<Rc<Tool>>) -> bool {
    let (before, mut after, mut changed) = (all(), Vec::new(), false);
    for tool in &tools {
        let _ = tool.owner.set(owner.clone());
    }
    for old in &before {
        if old.owner.get() != Some(owner) {
            after.push(old.clone());
        } else if let Some(position) = tools.iter().position(|tool| tool.name == old.name) {
            let tool = tools.remove(position);
            if tool.fingerprint != old.fingerprint {
                changed = true;
            } else if let Some(schema) = old.schema.get() {
                let _ = tool.schema.set(schema.clone());
            }
            tool.announced.swap(&old.announced);
            after.push(tool);
        } else {
            changed = true;
        }
    }
    for tool in &tools {
        after.push(tool.clone());
        changed = true;
    }
    CLAIMS.set(after);
    if changed {
        sync::schedule();
    }
    changed
}

/// The definition of each tool that has its name.
#[cfg(feature = "bindings")]
pub(crate) fn definitions() -> Js {
    let list = Js::list(());
    for tool in all().iter().filter(|tool| holds(tool)) {
        list.push(&tool.definition);
    }
    list
}

#[inline(never)]
pub(super) fn holds(tool: &Rc<Tool>) -> bool {
    holder(&tool.name).is_some_and(|holder| Rc::ptr_eq(&holder, tool))
}

/// An owner in Rust. Its tools stay on the page until it is dropped.
pub(crate) struct Owner(pub(crate) Js);

impl Owner {
    pub(crate) fn new() -> Self {
        Self(Js::record())
    }

    pub(crate) fn offer(&self, tools: Vec<Rc<Tool>>) {
        replace(&self.0, tools);
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        self.offer(Vec::new());
    }
}
