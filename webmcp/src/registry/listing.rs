//! The registrations with the browser.
//!
//! Each is `{fingerprint, controller, registering}`, and later `{settled, thrown}` too.

use super::call::dispatch;
use super::{Tool, claims, refusal};
use crate::js::{Callback, Js, start};
use crate::model_context::model_context;

thread_local! {
    /// The listings by name, and the function that each tool's `execute` is bound from.
    static SHARED: (Js, Callback) = (Js::new("Map", ()), Callback::new(Box::new(dispatch)));
}

#[inline(never)]
fn shared(dispatcher: bool) -> Js {
    SHARED.with(|(listings, dispatch)| if dispatcher { dispatch } else { listings }.clone())
}

pub(super) fn names() -> Js {
    Js::global("Array").call("from", (shared(false).call("keys", ()),))
}

/// The listing of `name`, or `undefined`.
#[inline(never)]
pub(super) fn find(name: &Js) -> Js {
    shared(false).call("get", (name,))
}

/// The promise of the browser's answer for `name`, if it has been asked.
pub(crate) fn registering(name: &Js) -> Js {
    find(name).get("registering")
}

/// Does nothing in a browser without WebMCP.
pub(super) fn add(tool: &Tool) {
    let context = model_context();
    if context.is_missing() {
        return;
    }
    let (name, controller) = (tool.name.clone(), Js::new("AbortController", ()));
    let definition = tool.fingerprint.parsed().with(
        "execute",
        shared(true).call("bind", (Js::undefined(), &name)),
    );
    let options = Js::record()
        .with("signal", controller.get("signal"))
        .with("exposedTo", definition.get("exposedTo"));
    let listing = Js::record()
        .with("fingerprint", &tool.fingerprint)
        .with("controller", controller);
    shared(false).call("set", (&name, &listing));
    let answer = context.call_async("registerTool", (definition, options));
    let answered = listing.clone();
    // A removal before the answer rejects it too, but by then no one reads this listing.
    let registering = start(Box::pin(async move {
        if let Err(thrown) = answer.await {
            answered.set("thrown", thrown);
        }
        answered.set("settled", true);
        if let Some(tool) = claims::holder(&name) {
            refusal::announce(&tool);
        }
        name
    }));
    listing.set("registering", registering);
}

pub(super) fn remove(name: &Js) {
    let listing = find(name);
    shared(false).call("delete", (name,));
    listing.get("controller").call("abort", ());
}
