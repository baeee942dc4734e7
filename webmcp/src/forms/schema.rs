//! A form's input schema, from its fields and their labels.

use super::dom::{attribute, is, words};
use super::field::{Field, Kind};
use crate::js::Js;

/// What to write into a field of each type.
const SPELLINGS: &str = r##"{"email":"an email address","url":"a URL","color":"#rrggbb","date":"YYYY-MM-DD",
"datetime-local":"YYYY-MM-DDTHH:MM","month":"YYYY-MM","week":"YYYY-Www","time":"HH:MM"}"##;

pub(super) fn form_schema(fields: &[Field]) -> Js {
    let (properties, required) = (Js::list(()), Js::list(()));
    for field in fields {
        properties.push(&Js::list((&field.name, field_schema(field))));
        // One required radio button makes its group so.
        if field.control.is("required")
            || field
                .options
                .clone()
                .into_items()
                .any(|option| is(&option, "[type=radio][required]"))
        {
            required.push(&field.name);
        }
    }
    typed("object")
        .with(
            "properties",
            Js::global("Object").call("fromEntries", (properties,)),
        )
        .with("required", required)
}

#[inline(never)]
fn typed(kind: &str) -> Js {
    Js::record().with("type", kind)
}

fn field_schema(field: &Field) -> Js {
    let lines = Js::list((describe(field),));
    let schema = match field.kind {
        Kind::Flag => typed("boolean"),
        Kind::Number => number_schema(&field.control),
        Kind::Text => text_schema(&field.control, &lines),
        Kind::Choice => choice_schema(field, &lines),
        Kind::Choices => typed("array").with("items", choice_schema(field, &lines)),
    };
    schema.with(
        "description",
        lines
            .call("join", ("\n",))
            .call("trim", ())
            .or(Js::undefined()),
    )
}

#[inline(never)]
fn label(control: &Js) -> Js {
    words(control.get("labels").get("0"))
}

fn describe(Field { control, kind, .. }: &Field) -> Js {
    // In a group, each label names an option, and the legend names the field.
    let shown = if matches!(kind, Kind::Choice | Kind::Choices) && is(control, "input") {
        words(
            control
                .call("closest", ("fieldset",))
                .call("querySelector", ("legend",)),
        )
    } else {
        label(control)
    };
    attribute(control, "data-agent-description")
        .or(shown)
        .or(attribute(control, "aria-label"))
        .or(attribute(control, "placeholder"))
}

/// Copies an attribute to a keyword, if it is a number.
#[inline(never)]
fn bound(schema: Js, keyword: &str, control: &Js, name: &str) -> Js {
    let number = Js::window().call("parseFloat", (attribute(control, name),));
    if number.as_f64().is_some_and(f64::is_finite) {
        schema.with(keyword, number)
    } else {
        schema
    }
}

fn number_schema(control: &Js) -> Js {
    // With no `step`, a browser takes whole steps from `min` or `value`. It checks other steps itself.
    let whole = is(
        control,
        ":is(:not([step]),[step='1']):not([min*='.'],[value*='.'])",
    );
    let schema = typed(if whole { "integer" } else { "number" });
    bound(
        bound(schema, "minimum", control, "min"),
        "maximum",
        control,
        "max",
    )
}

fn text_schema(control: &Js, lines: &Js) -> Js {
    let schema = bound(
        bound(typed("string"), "minLength", control, "minlength"),
        "maxLength",
        control,
        "maxlength",
    );
    if control.is("pattern") {
        schema.set(
            "pattern",
            Js::from("^(?:").plus(control.get("pattern")).plus(")$"),
        );
    }
    let spelling = Js::from(SPELLINGS)
        .parsed()
        .get(&control.get("type").into_text());
    if spelling.is_truthy() {
        lines.push(&Js::from("Write it as ").plus(spelling));
    }
    schema
}

fn choice_schema(field: &Field, lines: &Js) -> Js {
    let values = Js::list(());
    for option in field.options.clone().into_items() {
        let (value, name) = (option.get("value"), option.get("label").or(label(&option)));
        if name.is_truthy() && name.call("toLowerCase", ()) != value.call("toLowerCase", ()) {
            lines.push(&Js::from("\"").plus(&value).plus("\": ").plus(name));
        }
        values.push(&value);
    }
    typed("string").with("enum", values)
}
