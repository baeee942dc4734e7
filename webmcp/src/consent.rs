//! Asking the user before a destructive call.

use suprnova_webmcp_schema::Json;

use crate::js::{Js, concat};
use crate::registry::Call;

/// Asks through the `confirm` function of `hooks`, or else the browser's own dialog.
/// Anything but `true` is a no, and so is a dialog that cannot open.
pub(crate) async fn ask(call: &Call, question: &str, hooks: &Js) -> Result<(), String> {
    let dialog = dialog(call, question, hooks);
    // An agent that has this method pauses while the user answers.
    let answer = if call.options.is("requestUserInteraction") {
        call.options
            .call_async("requestUserInteraction", &[&dialog])
    } else {
        dialog.call_async("call", &[])
    };
    if !matches!(answer.await, Ok(answer) if answer.as_bool() == Some(true)) {
        return Err("The user did not allow the call, so nothing was sent.".into());
    }
    call.go_on()
}

fn dialog(call: &Call, question: &str, hooks: &Js) -> Js {
    let mut question = question.to_owned();
    if question.is_empty() {
        let title = call.tool.definition.text("title");
        let title = if title.is_empty() {
            &call.tool.name
        } else {
            &title
        };
        question = concat(&["Allow the agent to run \"", title, "\"?"]);
    }
    let mut confirm = hooks.get("confirm");
    if confirm.is_missing() {
        confirm = Js::global("confirm");
        if !call.input.keys().is_empty() {
            question = concat(&[&question, "\n\n", &call.input.to_text()]);
        }
    }
    let asked = Js::record(&[
        ("name", &call.tool.name.as_str().into()),
        ("input", &call.input),
    ]);
    confirm.call(
        "bind",
        &[&Js::undefined(), &question.as_str().into(), &asked],
    )
}
