//! Asking the user before a destructive call.

use crate::js::Js;
use crate::registry::Call;

/// Asks through the `confirm` function of `hooks`, or else the browser's own dialog, and returns
/// the answer to await. With no `question`, the tool's title makes one.
pub(crate) fn ask(call: &Call, question: Js, hooks: &Js) -> Js {
    let tool = &call.tool;
    let title = tool.definition.get("title").or(tool.name.clone());
    let mut question = question.or(Js::from("Allow the agent to run \"")
        .plus(title)
        .plus("\"?"));
    let mut confirm = hooks.get("confirm");
    if confirm.is_missing() {
        confirm = Js::global("confirm");
        if call.input.keys().is("length") {
            // A direction control would show 21 as 12.
            let controls = Js::new("RegExp", ("\\p{Bidi_C}", "gu"));
            let input = call.input.stringify().unwrap_or_else(Js::message);
            question = question
                .plus("\n\n")
                .plus(input.call("replace", (controls, "\u{fffd}")));
        }
    }
    let asked = Js::record()
        .with("name", &tool.name)
        .with("input", &call.input);
    let dialog = confirm.call("bind", (Js::undefined(), question, asked));
    // An agent that has this method pauses while the user answers.
    if call.options.is("requestUserInteraction") {
        call.options.call_async("requestUserInteraction", (dialog,))
    } else {
        dialog.call_async("call", ())
    }
}

/// Anything but `true` is a no, and so is a dialog that could not open.
pub(crate) fn require_yes(answer: Result<Js, Js>) -> Result<(), Js> {
    match answer {
        Ok(answer) if answer == true.into() => Ok(()),
        _ => Err("The user did not allow the call, so nothing was sent.".into()),
    }
}
