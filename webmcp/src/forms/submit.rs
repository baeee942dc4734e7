//! One call of a form tool.

use std::cell::Cell;

use suprnova_webmcp_schema::wire::FORM_TOOL_FIELD;

use super::dom::{attribute, controls, invoke, is, words};
use super::field::fields;
use super::fill::{fill, require_valid};
use super::submission::{BUSY, marker, outcome};
use crate::consent::{ask, require_yes};
use crate::js::{Js, document, next_task};
use crate::registry::Call;
use crate::reply::{self, Reply};

/// How long a plain form's answer may take to replace the page. A download never does.
const LOADING_MILLISECONDS: f64 = 5000.0;

const DELETES: &str = "[data-agent-confirm],[hx-delete],[data-hx-delete],[hx-method=delete i],[method=delete i],\
    [formmethod=delete i],[action*='_method=delete' i],[name=_method][value=delete i]";

thread_local! {
    /// Until when the page is taken to be loading a submission's answer.
    pub(super) static LOADING_UNTIL: Cell<f64> = const { Cell::new(0.0) };
}

/// The button that the Enter key would press.
#[inline(never)]
fn default_button(form: &Js) -> Js {
    let submits = |control: &Js| control.get("type").matches("submit");
    controls(form)
        .into_items()
        .find(submits)
        .unwrap_or(Js::undefined())
}

/// Whether the user is asked first: the form says so, or it is sent as a DELETE.
#[inline(never)]
pub(super) fn is_destructive(form: &Js) -> bool {
    let overrides = |control: Js| is(&control, "[type=hidden]") && is(&control, DELETES);
    is(form, DELETES)
        || is(&default_button(form), DELETES)
        || controls(form).into_items().any(overrides)
}

/// The tool's `hooks` may have `confirm`, and `observe` to follow a request that htmx makes.
pub(super) async fn run(mut call: Call) -> Reply {
    if call.overlaps || js_sys::Date::now() < LOADING_UNTIL.get() {
        return Err(BUSY.into());
    }
    call.check()?;
    let (form, hooks) = (call.tool.source.get("form"), call.tool.source.get("hooks"));
    if is_destructive(&form) {
        require_yes(ask(&call, attribute(&form, "data-agent-confirm"), &hooks).await)?;
    }
    let mut observer = Js::undefined();
    if hooks.is_truthy() {
        observer = hooks.call_async("observe", (&form, &call.signal)).await?;
    }
    call.go_on()?;
    let changes = fill(&form, &fields(&form), &call.input)?;

    // The marks go on before any event, since a page may submit a form as soon as it changes.
    let mark = document()
        .call("createElement", ("input",))
        .with("type", "hidden")
        .with("name", FORM_TOOL_FIELD)
        .with("value", "1");
    invoke(&form, "appendChild", mark.clone());
    observer.call("begin", (marker(), FORM_TOOL_FIELD));
    changes.announce();
    next_task().await?;
    let pressed = press(&call, &form);
    mark.call("remove", ());

    let prevented = pressed
        .as_ref()
        .is_ok_and(|event| event.is("defaultPrevented"));
    let submission = observer.call("end", (prevented,)).await?;
    if submission.is_truthy() {
        return outcome(as_text(submission));
    }
    if pressed?.is_missing() {
        return Err("The form cannot be submitted now, so nothing was sent.".into());
    }
    if prevented {
        return Ok(reply::text(
            "The form was submitted to the page's own script.".into(),
        ));
    }
    LOADING_UNTIL.set(js_sys::Date::now() + LOADING_MILLISECONDS);
    Ok(reply::text(
        "The form was submitted. The page is loading the answer.".into(),
    ))
}

/// Submits as the Enter key does, so that the button's value and handlers count. Returns the
/// `submit` event. There is none if the button is disabled or the form has left the page.
fn press(call: &Call, form: &Js) -> Result<Js, Js> {
    call.go_on()?;
    require_valid(form, true)?;
    let events = Js::list(());
    let listener = events.get("push").call("bind", (&events,));
    // The window hears first, before any of the page's listeners can stop the event.
    Js::window().call("addEventListener", ("submit", &listener, true));
    match default_button(form) {
        button if button.is_missing() => invoke(form, "requestSubmit", Js::undefined()),
        button => button.call("click", ()),
    };
    Js::window().call("removeEventListener", ("submit", listener, true));
    Ok(events.get("0"))
}

/// An agent gets the words of an HTML answer. The markup holds hidden fields and tokens.
fn as_text(submission: Js) -> Js {
    let headers = submission.get("headers");
    if !headers.call("get", ("content-type",)).matches("^text/html") {
        return submission;
    }
    // A space before each tag keeps the words of neighbouring elements apart.
    let html = submission.get("body").call("replaceAll", ("<", " <"));
    let body = Js::new("DOMParser", ())
        .call("parseFromString", (html, "text/html"))
        .get("body");
    headers.call("set", ("content-type", "text/plain"));
    submission.with("body", words(body))
}
