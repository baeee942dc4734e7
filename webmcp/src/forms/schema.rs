//! A form's input schema, from its fields and their labels.

use suprnova_webmcp_schema::Json;

use super::field::{Field, Kind};
use super::{attribute, words};
use crate::js::{Js, concat};

pub(super) fn form_schema(fields: &[Field]) -> Js {
    let (mut properties, required) = (Vec::new(), Js::list(&[]));
    for field in fields {
        properties.push((field.name.clone(), field_schema(field)));
        if field.control.is("required")
            || field.kind == Kind::Choice
                && field.options.iter().any(|option| option.is("required"))
        {
            required.push(&field.name.as_str().into());
        }
    }
    Js::record(&[
        ("type", &"object".into()),
        ("properties", &Js::object(properties)),
        ("required", &required),
    ])
}

fn typed(kind: &str) -> Js {
    Js::record(&[("type", &kind.into())])
}

fn field_schema(field: &Field) -> Js {
    let mut description = describe(field);
    let schema = match field.kind {
        Kind::Flag => typed("boolean"),
        Kind::Number => number_schema(&field.control),
        Kind::Text => text_schema(&field.control, &mut description),
        Kind::Choice => choice_schema(field, &mut description),
        Kind::Choices => {
            let schema = typed("array");
            schema.set("items", &choice_schema(field, &mut description));
            schema
        }
    };
    if !description.is_empty() {
        schema.set("description", &description.trim_ascii().into());
    }
    schema
}

fn label(control: &Js) -> String {
    words(&control.get("labels").get("0"))
}

fn describe(Field { control, kind, .. }: &Field) -> String {
    let mut text = attribute(control, "data-agent-description").into_text();
    if text.is_empty() {
        // In a group, each label names an option, and the legend names the field.
        let grouped = matches!(kind, Kind::Choice | Kind::Choices) && !control.is("options");
        text = if grouped {
            words(
                &control
                    .call_with("closest", "fieldset")
                    .call_with("querySelector", "legend"),
            )
        } else {
            label(control)
        };
    }
    for fallback in &["aria-label", "placeholder"] {
        if text.is_empty() {
            text = attribute(control, fallback).into_text();
        }
    }
    text
}

/// Copies a numeric attribute to a keyword, and returns the number.
#[inline(never)]
fn bound(schema: &Js, keyword: &str, control: &Js, name: &str) -> Option<f64> {
    let number = Js::global("globalThis").call("parseFloat", &[&attribute(control, name)]);
    let value = number.as_f64().filter(|value| value.is_finite())?;
    schema.set(keyword, &number);
    Some(value)
}

fn number_schema(control: &Js) -> Js {
    let schema = typed("number");
    let minimum = bound(&schema, "minimum", control, "min").unwrap_or(0.0);
    bound(&schema, "maximum", control, "max");
    // With no `step`, a browser takes whole steps from the minimum. It checks other steps itself.
    if matches!(control.text("step").as_str(), "" | "1") && minimum.trunc() == minimum {
        schema.set("type", &"integer".into());
    }
    schema
}

fn text_schema(control: &Js, description: &mut String) -> Js {
    let schema = typed("string");
    bound(&schema, "minLength", control, "minlength");
    bound(&schema, "maxLength", control, "maxlength");
    let pattern = control.text("pattern");
    if !pattern.is_empty() {
        schema.set(
            "pattern",
            &concat(&["^(?:", &pattern, ")$"]).as_str().into(),
        );
    }
    description.push_str(match control.text("type").as_str() {
        "email" => " (an email address)",
        "url" => " (a URL)",
        "color" => " (#rrggbb)",
        "date" => " (YYYY-MM-DD)",
        "datetime-local" => " (YYYY-MM-DDTHH:MM)",
        "month" => " (YYYY-MM)",
        "week" => " (YYYY-Www)",
        "time" => " (HH:MM)",
        _ => "",
    });
    schema
}

fn choice_schema(field: &Field, description: &mut String) -> Js {
    let (schema, values) = (typed("string"), Js::list(&[]));
    for option in &field.options {
        let value = option.text("value");
        let name = if option.is("labels") {
            label(option)
        } else {
            option.text("label")
        };
        values.push(&value.as_str().into());
        if !name.is_empty() && !name.eq_ignore_ascii_case(&value) {
            description.push_str(&concat(&["\n\"", &value, "\": ", &name]));
        }
    }
    schema.set("enum", &values);
    schema
}
