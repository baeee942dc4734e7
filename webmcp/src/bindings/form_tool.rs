//! An Inertia form as a tool. `pkg/src/inertia-form.ts` gives the form's few operations.

use std::rc::Rc;

use suprnova_webmcp_schema::Json;

use crate::forms::{BUSY, marker, outcome};
use crate::js::Js;
use crate::registry::{Call, Tool};
use crate::reply::{self, Reply};

/// The tool, and that its JSON Schema is what checks its input.
pub(super) fn form_tool(options: Js) -> (Tool, bool) {
    let source = options.merged(&Js::undefined());
    let schema = options.get("schema");
    source.set("inputSchema", &narrow(&schema, &options.get("fields")));
    let hints = [
        false,
        false,
        is_destructive(&options),
        options.is("debugging"),
    ];
    let mut tool = Tool::new(
        &source,
        hints,
        Rc::new(move |call| Box::pin(run(call, options.clone()))),
    );
    if !schema.is("properties") {
        tool.refuse("Its schema must be a JSON Schema with properties.");
    }
    (tool, true)
}

fn is_destructive(options: &Js) -> bool {
    options.is("destructive")
        || options
            .get("action")
            .text("method")
            .eq_ignore_ascii_case("delete")
}

/// The members of `object` that `names` lists.
#[inline(never)]
fn pick(object: &Js, names: &Js) -> Js {
    let mut picked = Vec::new();
    for (key, member) in object.members() {
        if names.call_with("includes", &key).is_truthy() {
            picked.push((key.into_owned(), member.into_owned()));
        }
    }
    Js::object(picked)
}

/// `schema` with only the fields that the form has: the user could not see any other.
fn narrow(schema: &Js, fields: &Js) -> Js {
    let required = Js::list(&[]);
    for name in &schema.get("required").to_vec() {
        if fields.call("includes", &[name]).is_truthy() {
            required.push(name);
        }
    }
    let narrowed = Js::record(&[
        ("properties", &pick(&schema.get("properties"), fields)),
        ("required", &required),
    ]);
    schema.merged(&narrowed)
}

async fn run(mut call: Call, form: Js) -> Reply {
    if call.overlaps || form.call("isBusy", &[]).is_truthy() {
        return Err(BUSY.into());
    }
    call.check()?;
    call.go_on()?;
    let published = Js::global("Object").call(
        "keys",
        &[&call.tool.definition.get("inputSchema").get("properties")],
    );
    form.try_call("fill", &[&pick(&call.input, &published)])
        .map_err(|thrown| thrown.message())?;
    if is_destructive(&form) {
        return Ok(reply::say(
            "The form is filled in but not submitted. Ask the user to check it and submit it.",
        ));
    }
    let submission = form
        .call_async("submit", &[&marker().get("headers"), &call.signal])
        .await;
    outcome(&submission.map_err(|thrown| thrown.message())?)
}
