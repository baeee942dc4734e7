//! Brings the browser's list in line with the claims, but never under a running call: some
//! browsers fail a call whose tool goes.

use std::cell::{Cell, RefCell};

use super::{claims, listing, refusal};
use crate::js::{Js, next_task, start};

thread_local! {
    /// The name of each running call.
    static RUNNING: RefCell<Vec<Js>> = const { RefCell::new(Vec::new()) };
    static SCHEDULED: Cell<bool> = const { Cell::new(false) };
    /// Whether a removal waits for a call to end.
    static HELD_BACK: Cell<bool> = const { Cell::new(false) };
    /// How many results are still on their way out of the page.
    static LEAVING: Cell<u32> = const { Cell::new(0) };
}

pub(super) fn schedule() {
    if !SCHEDULED.replace(true) {
        sync_after(Js::global("Promise").call("resolve", ()), 0);
    }
}

#[inline(never)]
fn is_running(name: &Js) -> bool {
    RUNNING.with_borrow(|running| running.contains(name))
}

/// Counts a call in, and tells whether another of that name is running.
pub(super) fn begin_call(name: &Js) -> bool {
    let overlaps = is_running(name);
    RUNNING.with_borrow_mut(|running| running.push(name.clone()));
    overlaps
}

pub(super) fn end_call(name: &Js) {
    RUNNING.with_borrow_mut(|running| {
        if let Some(position) = running.iter().position(|other| other == name) {
            running.swap_remove(position);
        }
    });
    if HELD_BACK.get() || SCHEDULED.get() {
        sync_after(next_task(), 1);
    }
}

#[inline(never)]
fn sync_after(promise: Js, leaving: u32) {
    LEAVING.set(LEAVING.get() + leaving);
    start(Box::pin(async move {
        let _ = promise.await;
        LEAVING.set(LEAVING.get() - leaving);
        sync();
        Js::undefined()
    }));
}

fn sync() {
    SCHEDULED.set(false);
    HELD_BACK.set(false);
    for name in listing::names().into_items() {
        let listed = listing::find(&name).get("fingerprint");
        if claims::holder(&name).is_some_and(|tool| tool.fingerprint == listed) {
            continue;
        }
        if LEAVING.get() > 0 || is_running(&name) {
            HELD_BACK.set(true);
        } else {
            listing::remove(&name);
        }
    }
    for tool in &claims::all() {
        if listing::find(&tool.name).is_missing() && claims::holds(tool) {
            listing::add(tool);
        }
        refusal::announce(tool);
    }
}
