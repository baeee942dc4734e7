//! Putting an agent's values into a form, or leaving the form as it was.

use suprnova_webmcp_schema::{FieldErrors, Json};

use super::dom::{controls, is};
use super::field::{Field, Kind};
use crate::js::Js;
use crate::reply;

struct Change {
    control: Js,
    property: &'static str,
    before: Js,
    after: Js,
}

/// What filling changed. The page's scripts have not heard of it yet.
pub(super) struct Changes(Vec<Change>);

impl Changes {
    /// All are planned before any is made, since choosing one option clears another.
    #[inline(never)]
    fn plan(&mut self, control: &Js, property: &'static str, after: Js) {
        let before = control.get(property);
        if before != after {
            self.0.push(Change {
                control: control.clone(),
                property,
                before,
                after,
            });
        }
    }

    fn plan_field(&mut self, field: &Field, value: &Js) {
        match field.kind {
            Kind::Text | Kind::Number => {
                self.plan(&field.control, "value", value.call("toString", ()))
            }
            Kind::Flag => self.plan(&field.control, "checked", value.clone()),
            Kind::Choice | Kind::Choices => {
                let chosen = Js::list((value,)).call("flat", ());
                let property = if is(&field.control, "select") {
                    "selected"
                } else {
                    "checked"
                };
                for option in field.options.clone().into_items() {
                    self.plan(
                        &option,
                        property,
                        chosen.call("includes", (option.get("value"),)),
                    );
                }
            }
        }
    }

    /// Fires the events that a user's typing would.
    pub(super) fn announce(&self) {
        let mut last = Js::undefined();
        for change in &self.0 {
            let control = change.control.call(
                "closest",
                ("input:not([type=radio]),:checked[type],select,textarea",),
            );
            if control != last {
                for kind in ["input", "change"] {
                    control.call(
                        "dispatchEvent",
                        (Js::new("Event", (kind, Js::record().with("bubbles", true))),),
                    );
                }
            }
            last = control;
        }
    }
}

/// Fills the fields that `input` names. If the form would be invalid, it is put back as it was.
pub(super) fn fill(form: &Js, fields: &[Field], input: &Js) -> Result<Changes, Js> {
    let (mut changes, mut errors) = (Changes(Vec::new()), FieldErrors::new());
    for field in fields {
        if let Some(value) = input.member(&field.name.clone().into_text()) {
            changes.plan_field(field, &value);
        }
    }
    for Change {
        control,
        property,
        after,
        ..
    } in &changes.0
    {
        control.set(property, after);
        if after.is_string() && !holds(control, after) {
            name_error(
                &mut errors,
                control,
                "The field cannot hold this value.".into(),
            );
        }
    }
    let verdict = if errors.is_empty() {
        require_valid(form, false)
    } else {
        Err(reply::invalid(errors))
    };
    if verdict.is_err() {
        for change in &changes.0 {
            change.control.set(change.property, &change.before);
        }
    }
    verdict.map(|()| changes)
}

/// A control silently empties, clamps or joins the lines of a value that it cannot hold.
fn holds(control: &Js, wanted: &Js) -> bool {
    let plain = |text: &Js| text.call("trim", ()).call("toLowerCase", ());
    // These two only respell a value: line ends in one, zero seconds in the other.
    plain(&control.get("value")) == plain(wanted)
        || is(control, "textarea,[type=datetime-local]") && control.is("value")
}

#[inline(never)]
fn name_error(errors: &mut FieldErrors, control: &Js, message: Js) {
    errors.push(
        control.get("name").into_text().as_str(),
        message.into_text().as_str(),
    );
}

/// The browser's own verdict. A script's verdict counts only once it has `seen` the new values.
#[inline(never)]
pub(super) fn require_valid(form: &Js, seen: bool) -> Result<(), Js> {
    let mut errors = FieldErrors::new();
    for control in controls(form).into_items() {
        if is(&control, ":invalid:not(fieldset)")
            && (seen || !control.get("validity").is("customError"))
        {
            name_error(&mut errors, &control, control.get("validationMessage"));
        }
    }
    errors.into_result().map_err(reply::invalid)
}
