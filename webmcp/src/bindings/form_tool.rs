//! An Inertia form as a tool. `pkg/src/inertia-form.ts` gives the form's few operations.

use std::rc::Rc;

use crate::forms::{BUSY, marker, outcome};
use crate::js::Js;
use crate::registry::{Call, Tool};
use crate::reply::{self, Reply};

/// The members that set the hints. A form is never read-only or untrusted.
const HINT_OPTIONS: [&str; 4] = ["", "", "destructive", "debugging"];

/// `form` is the caller's options with the form's operations, made for this call.
pub(super) fn form_tool(form: Js) -> Rc<Tool> {
    let (schema, fields) = (form.get("schema"), form.get("fields"));
    // The user could not see a field that the form lacks.
    let required = Js::list(());
    for name in schema.get("required").into_items() {
        if fields.call("includes", (&name,)).is_truthy() {
            required.push(&name);
        }
    }
    let narrowed = Js::record()
        .with("properties", pick(schema.get("properties"), &fields))
        .with("required", required);
    form.set("inputSchema", schema.merged(narrowed));
    if !schema.is("properties") {
        form.set("flaw", "Its schema must be a JSON Schema with properties.");
    }
    if form
        .get("action")
        .get("method")
        .call("toUpperCase", ())
        .matches("DELETE")
    {
        form.set("destructive", true);
    }
    Tool::new(
        form.clone(),
        &form,
        &HINT_OPTIONS,
        Box::new(|call| Box::pin(run(call))),
    )
}

/// The members of `object` that `names` lists.
#[inline(never)]
fn pick(object: Js, names: &Js) -> Js {
    let picked = Js::list(());
    for entry in Js::global("Object").call("entries", (object,)).into_items() {
        if names.call("includes", (entry.get("0"),)).is_truthy() {
            picked.push(&entry);
        }
    }
    Js::global("Object").call("fromEntries", (picked,))
}

async fn run(mut call: Call) -> Reply {
    call.check()?;
    let form = &call.tool.source;
    if call.overlaps || form.call("isBusy", ()).is_truthy() {
        return Err(BUSY.into());
    }
    let published = form.get("inputSchema").get("properties").keys();
    form.try_call("fill", (pick(call.input.clone(), &published),))?;
    if form.is("destructive") {
        return Ok(reply::text(
            "The form is filled in but not submitted. Ask the user to check it and submit it."
                .into(),
        ));
    }
    outcome(form.call_async("submit", (marker(), &call.signal)).await?)
}
