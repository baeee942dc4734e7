//! `null` in a schema: never in a list of types, which several clients refuse.

use serde_json::Value;

use super::{Keywords, only, push, remove, set, take_list};

/// What describes a field as a whole, and so stays outside its `anyOf`.
const ANNOTATIONS: [&str; 8] = [
    "title",
    "description",
    "default",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
    "$defs",
];

/// Takes `null` out of what a schema allows, and says whether it was there.
pub(super) fn split(keywords: &mut Keywords) -> bool {
    if keywords.get("type").is_some_and(Value::is_array) {
        return split_types(keywords);
    }
    let inner = match keywords.get("anyOf").and_then(Value::as_array) {
        Some(branches) if branches.len() == 2 && branches[1]["type"] == "null" => &branches[0],
        _ => return false,
    };
    let inner = inner.as_object().cloned().unwrap_or_default();
    remove(keywords, "anyOf");
    for (keyword, value) in &inner {
        match (keywords.get_mut(keyword), value) {
            (None, _) => set(keywords, keyword, value.clone()),
            (Some(Value::Array(own)), Value::Array(more)) => own.extend_from_slice(more),
            // The field's own description comes before its type's.
            _ => {}
        }
    }
    true
}

fn split_types(keywords: &mut Keywords) -> bool {
    let mut names = take_list(keywords, "type");
    let nullable = names.len() > 1 && names.iter().any(|name| name == "null");
    if nullable {
        names.retain(|name| name != "null");
        if let Some(Value::Array(choices)) = keywords.get_mut("enum") {
            choices.retain(|choice| !choice.is_null());
        }
    }
    if let [name] = names.as_slice() {
        set(keywords, "type", name.clone());
    } else {
        for name in names {
            push(keywords, "anyOf", only("type", name));
        }
    }
    nullable
}

/// Turns a schema into `anyOf` itself and `null`.
pub(super) fn allow(keywords: &mut Keywords) {
    let mut inner = std::mem::take(keywords);
    for annotation in ANNOTATIONS {
        if let Some(value) = remove(&mut inner, annotation) {
            set(keywords, annotation, value);
        }
    }
    push(keywords, "anyOf", inner.into());
    push(keywords, "anyOf", only("type", "null".into()));
}
