//! Putting an agent's values into a form, or leaving the form as it was.

use suprnova_webmcp_schema::{FieldErrors, Json};

use super::controls;
use super::field::{Field, Kind};
use crate::js::Js;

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
                self.plan(&field.control, "value", value.call("toString", &[]))
            }
            Kind::Flag => self.plan(&field.control, "checked", value.clone()),
            Kind::Choice | Kind::Choices => {
                let chosen = Js::list(&[value]).call("flat", &[]);
                let property = if field.control.is("options") {
                    "selected"
                } else {
                    "checked"
                };
                for option in &field.options {
                    self.plan(
                        option,
                        property,
                        chosen.call("includes", &[&option.get("value")]),
                    );
                }
            }
        }
    }

    /// Fires the events that a user's typing would.
    pub(super) fn announce(&self) {
        let bubbles = Js::record(&[("bubbles", &true.into())]);
        let mut last = Js::undefined();
        for change in &self.0 {
            let control = change.control.call_with(
                "closest",
                "input:not([type=radio]:not(:checked)),select,textarea",
            );
            for kind in &["input", "change"] {
                if control != last
                    && let Some(event) = Js::new("Event", &[&(*kind).into(), &bubbles])
                {
                    control.call("dispatchEvent", &[&event]);
                }
            }
            last = control;
        }
    }
}

/// Fills the fields that `input` names. If the form would be invalid, it is put back as it was.
pub(super) fn fill(form: &Js, fields: &[Field], input: &Js) -> Result<Changes, FieldErrors> {
    let (mut changes, mut errors) = (Changes(Vec::new()), FieldErrors::new());
    for field in fields {
        if let Some(value) = input.member(&field.name) {
            changes.plan_field(field, &value);
        }
    }
    for change in &changes.0 {
        change.control.set(change.property, &change.after);
        if change.property == "value"
            && !holds(
                &change.control,
                change.after.clone().into_text().trim_ascii(),
            )
        {
            errors.push(
                change.control.text("name").as_str(),
                "The field cannot hold this value.",
            );
        }
    }
    if errors.is_empty() {
        errors = invalid_controls(form, false);
    }
    if !errors.is_empty() {
        for change in &changes.0 {
            change.control.set(change.property, &change.before);
        }
    }
    errors.into_result().map(|()| changes)
}

/// A control silently empties, clamps or joins the lines of a value that it cannot hold.
fn holds(control: &Js, wanted: &str) -> bool {
    let held = control.text("value");
    match control.text("type").as_str() {
        // These two only respell a value: line ends in one, zero seconds in the other.
        "textarea" | "datetime-local" => held.is_empty() <= wanted.is_empty(),
        _ => held.trim_ascii().eq_ignore_ascii_case(wanted),
    }
}

/// The browser's own verdicts. A script's verdict counts only once it has `seen` the new values.
#[inline(never)]
pub(super) fn invalid_controls(form: &Js, seen: bool) -> FieldErrors {
    let mut errors = FieldErrors::new();
    for control in &controls(form) {
        let validity = control.get("validity");
        if control.is("willValidate")
            && !validity.is("valid")
            && (seen || !validity.is("customError"))
        {
            errors.push(
                control.text("name").as_str(),
                control.text("validationMessage").as_str(),
            );
        }
    }
    errors
}
