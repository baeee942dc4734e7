//! The fields of a form that an agent may fill.

use super::controls;
use crate::js::Js;

/// `autocomplete` still tells a password field after a "show password" button has changed its type.
const FILLABLE: &str = ":is(input,select,textarea):not(:disabled,[readonly],[hidden],[hidden] *,\
    [type=hidden],[type=file],[type=password],[autocomplete$=password],\
    [type=submit],[type=reset],[type=button],[type=image])";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Text,
    Number,
    /// A checkbox on its own.
    Flag,
    /// Radio buttons, or a `<select>`.
    Choice,
    /// Checkboxes that share a name, or a `<select multiple>`.
    Choices,
}

pub(super) struct Field {
    pub(super) name: String,
    pub(super) kind: Kind,
    /// The first control of this name.
    pub(super) control: Js,
    /// The options, radio buttons or checkboxes to choose from.
    pub(super) options: Vec<Js>,
}

pub(super) fn fields(form: &Js) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    for control in &controls(form) {
        let name = control.text("name");
        if name.is_empty() || !control.call_with("matches", FILLABLE).is_truthy() {
            continue;
        }
        let kind = match control.text("type").as_str() {
            "number" | "range" => Kind::Number,
            "checkbox" if !name.ends_with("[]") => Kind::Flag,
            "checkbox" | "select-multiple" => Kind::Choices,
            "radio" | "select-one" => Kind::Choice,
            _ => Kind::Text,
        };
        if let Some(field) = fields.iter_mut().find(|field| field.name == name) {
            if field.kind == Kind::Flag {
                field.kind = Kind::Choices;
            }
            field.options.push(control.clone());
            continue;
        }
        let options = if control.is("options") {
            control
                .call_with("querySelectorAll", "option:enabled")
                .to_vec()
        } else {
            Js::list(&[control]).to_vec()
        };
        fields.push(Field {
            name,
            kind,
            control: control.clone(),
            options,
        });
    }
    fields
}
