//! Enums in their plainest form.

use serde_json::Value;

use super::{Keywords, push, remove, set, take_list, text};
use crate::text::{append, concat};

pub(super) fn simplify(keywords: &mut Keywords) {
    if let Some(constant) = remove(keywords, "const") {
        set(keywords, "enum", Value::Array(vec![constant]));
    }
    let Some(branches) = branches(keywords) else {
        return;
    };
    let unit_enum =
        keywords.contains_key("oneOf") && branches.iter().all(|branch| branch["enum"].is_array());
    let Some(name) = type_of_all(branches).map(Value::from) else {
        return;
    };
    set(keywords, "type", name);
    if unit_enum {
        fold_unit_enum(keywords);
    }
}

/// The one type that a schema states, itself or in every branch.
pub(super) fn shared_type(schema: &Value) -> Option<&str> {
    let stated = schema["type"].as_str();
    stated.or_else(|| type_of_all(branches(schema.as_object()?)?))
}

fn branches(keywords: &Keywords) -> Option<&Vec<Value>> {
    keywords.get("oneOf").or(keywords.get("anyOf"))?.as_array()
}

fn type_of_all(branches: &[Value]) -> Option<&str> {
    let name = branches.first()?["type"].as_str()?;
    let shared = branches.iter().all(|branch| branch["type"] == name);
    shared.then_some(name)
}

/// schemars gives each documented variant a branch. The docs move to the enum's description.
fn fold_unit_enum(keywords: &mut Keywords) {
    let mut description = text(keywords, "description").to_owned();
    for branch in take_list(keywords, "oneOf") {
        for choice in branch["enum"].as_array().into_iter().flatten() {
            push(keywords, "enum", choice.clone());
            if let (Some(name), Some(doc)) = (choice.as_str(), branch["description"].as_str()) {
                append(&mut description, "\n", &concat(&["- `", name, "`: ", doc]));
            }
        }
    }
    if !description.is_empty() {
        set(keywords, "description", description.into());
    }
}
