//! The fields of a form that an agent may fill.

use super::dom::{controls, is};
use crate::js::Js;

/// `autocomplete` still tells a password field after a "show password" button has changed its type.
const FILLABLE: &str = ":is(input,select,textarea)[name]:not(:disabled,[readonly],[hidden],[hidden] *,\
    [name=''],[type=hidden],[type=file],[type=password],[autocomplete$=password],\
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
    pub(super) name: Js,
    pub(super) kind: Kind,
    /// The first control of this name.
    pub(super) control: Js,
    /// The options, radio buttons or checkboxes to choose from.
    pub(super) options: Js,
}

fn kind(control: &Js) -> Kind {
    if is(control, "[type=number],[type=range]") {
        Kind::Number
    } else if is(control, "[type=checkbox][name$='[]'],select[multiple]") {
        Kind::Choices
    } else if is(control, "[type=checkbox]") {
        Kind::Flag
    } else if is(control, "[type=radio],select") {
        Kind::Choice
    } else {
        Kind::Text
    }
}

pub(super) fn fields(form: &Js) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    for control in controls(form)
        .into_items()
        .filter(|control| is(control, FILLABLE))
    {
        let name = control.get("name");
        match fields.iter_mut().find(|field| field.name == name) {
            Some(field) if is(&field.control, "input") => {
                if field.kind == Kind::Flag {
                    field.kind = Kind::Choices;
                }
                field.options.push(&control);
            }
            Some(_) => {}
            None => {
                let options = if is(&control, "select") {
                    control.call("querySelectorAll", ("option:enabled",))
                } else {
                    Js::list((&control,))
                };
                fields.push(Field {
                    name,
                    kind: kind(&control),
                    control,
                    options,
                });
            }
        }
    }
    fields
}
