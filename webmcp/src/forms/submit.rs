//! One call of a form tool.

use std::cell::Cell;

use suprnova_webmcp_schema::wire::FORM_TOOL_FIELD;

use super::field::fields;
use super::fill::{fill, invalid_controls};
use super::submission::{BUSY, marker, outcome};
use super::{attribute, controls, words};
use crate::consent::ask;
use crate::js::{Callback, Js, document, next_task};
use crate::registry::Call;
use crate::reply::{self, Reply};

/// How long a plain form's answer may take to replace the page. A download never does.
const LOADING_MILLISECONDS: f64 = 5000.0;

thread_local! {
    /// Until when the page is taken to be loading a submission's answer.
    pub(super) static LOADING_UNTIL: Cell<f64> = const { Cell::new(0.0) };
}

/// The button that the Enter key would press.
fn default_button(form: &Js) -> Js {
    let submits = |control: &&Js| control.text("type") == "submit";
    controls(form)
        .iter()
        .find(submits)
        .cloned()
        .unwrap_or(Js::undefined())
}

/// Whether the user is asked first: the form says so, or it is sent as a DELETE.
pub(super) fn is_destructive(form: &Js) -> bool {
    const DELETES: &str = "[data-agent-confirm],[hx-delete],[data-hx-delete],[hx-method=delete i],[method=delete i],\
        [formmethod=delete i],[action*='_method=delete' i],[name=_method][value=delete i]";
    let deletes = |element: &Js| element.call_with("matches", DELETES).is_truthy();
    let overrides = |control: &Js| control.text("type") == "hidden" && deletes(control);
    deletes(form) || deletes(&default_button(form)) || controls(form).iter().any(overrides)
}

/// `hooks` may have `confirm`, and `observe` to follow a request that htmx makes.
pub(super) async fn run(mut call: Call, form: Js, hooks: Js) -> Reply {
    if call.overlaps || js_sys::Date::now() < LOADING_UNTIL.get() {
        return Err(BUSY.into());
    }
    call.check()?;
    if is_destructive(&form) {
        ask(
            &call,
            &attribute(&form, "data-agent-confirm").into_text(),
            &hooks,
        )
        .await?;
    }
    let mut observer = Js::undefined();
    if hooks.is("observe") {
        observer = hooks
            .call_async("observe", &[&form, &call.signal])
            .await
            .map_err(|thrown| thrown.message())?;
    }
    call.go_on()?;
    let changes = fill(&form, &fields(&form), &call.input).map_err(reply::invalid)?;

    // The marks go on before any event, since a page may submit a form as soon as it changes.
    let mark = hidden_mark(&form);
    observer.call("begin", &[&marker()]);
    changes.announce();
    next_task().await;
    let pressed = press(&call, &form);
    mark.call("remove", &[]);

    let ended = observer.call_async("end", &[&matches!(pressed, Ok(Pressed::Prevented)).into()]);
    let submission = ended.await.unwrap_or(Js::undefined());
    if !submission.is_missing() {
        call.go_on()?;
        return outcome(&as_text(submission));
    }
    match pressed? {
        Pressed::Navigates => {
            LOADING_UNTIL.set(js_sys::Date::now() + LOADING_MILLISECONDS);
            Ok(reply::say(
                "The form was submitted. The page is loading the answer.",
            ))
        }
        Pressed::Prevented => Ok(reply::say(
            "The form was submitted to the page's own script.",
        )),
        Pressed::Ignored => Err("The form cannot be submitted now, so nothing was sent.".into()),
    }
}

fn hidden_mark(form: &Js) -> Js {
    let mark = document().call_with("createElement", "input");
    for (property, value) in &[
        ("type", "hidden"),
        ("name", FORM_TOOL_FIELD),
        ("value", "1"),
    ] {
        mark.set(property, &(*value).into());
    }
    form.call("appendChild", &[&mark]);
    mark
}

#[derive(Clone, Copy)]
enum Pressed {
    Navigates,
    /// A script took the submission over.
    Prevented,
    /// The button is disabled, or the form has left the page.
    Ignored,
}

/// Submits as the Enter key does, so that the button's value and handlers count.
fn press(call: &Call, form: &Js) -> Result<Pressed, String> {
    call.go_on()?;
    invalid_controls(form, true)
        .into_result()
        .map_err(reply::invalid)?;
    let events = Js::list(&[]);
    let seen = events.clone();
    let listener = Callback::new(Box::new(move |event, _, _| {
        seen.push(&event);
        event
    }));
    let listen = |method| form.call(method, &[&"submit".into(), &listener, &true.into()]);
    listen("addEventListener");
    let button = default_button(form);
    if button.is_missing() {
        form.call("requestSubmit", &[]);
    }
    button.call("click", &[]);
    listen("removeEventListener");
    Ok(match events.get("0") {
        event if event.is_missing() => Pressed::Ignored,
        event if event.is("defaultPrevented") => Pressed::Prevented,
        _ => Pressed::Navigates,
    })
}

/// An agent gets the words of an HTML answer. The markup holds hidden fields and tokens.
fn as_text(submission: Js) -> Js {
    if submission.text("contentType").starts_with("text/html") {
        let parser = Js::new("DOMParser", &[]).unwrap_or(Js::undefined());
        // A space before each tag keeps the words of neighbouring elements apart.
        let html = submission
            .get("body")
            .call("replaceAll", &[&"<".into(), &" <".into()]);
        let body = parser
            .call("parseFromString", &[&html, &"text/html".into()])
            .get("body");
        submission.set("body", &words(&body).as_str().into());
        submission.set("contentType", &"text/plain".into());
    }
    submission
}
