//! Faults in an input's schema that only show once it is made, for a boot to refuse.

use serde_json::Value;

use super::portable::HEADER;
use super::tool_input::{ToolInput, compiled_schema, enforced_schema};
use crate::input::ALIASES;

/// What keeps `T` from serving as a tool's input, each as a sentence that says what to do.
pub fn input_problems<T: ToolInput>() -> Vec<String> {
    let (schema, name) = (T::input_schema(), T::schema_name());
    let written = T::WRITTEN_SCHEMA.is_some();
    let mut problems = Vec::new();
    if schema["type"] != "object" {
        problems.push(format!(
            "the schema of `{name}` is not `\"type\": \"object\"`; nest the value in a struct's field"
        ));
    }
    let is_union = |keyword| schema.get(keyword).is_some();
    if !written && ["oneOf", "anyOf", "allOf"].into_iter().any(is_union) {
        problems.push(format!(
            "`{name}` flattens an enum, and clients refuse an input that is a union; \
             remove `#[serde(flatten)]` to nest the enum in its field"
        ));
    }
    for keyword in compiled_schema::<T>().unenforced_keywords() {
        // A derived pattern is also a rule of the type, and a format only annotates.
        if keyword != "format" && (written || keyword == "$ref") {
            problems.push(format!(
                "`{keyword}` in the schema of `{name}` is malformed or unsupported, so it would \
                 not be enforced; mend or remove it, or begin its name with `x-`"
            ));
        }
    }
    let mut headers = Vec::new();
    for (header, fault) in misplaced_headers(&enforced_schema::<T>(), true, &mut headers) {
        problems.push(format!("the header `{header}` of `{name}` {fault}"));
    }
    problems
}

/// MCP clients drop a tool whose `x-mcp-header` breaks one of these rules.
fn misplaced_headers(
    schema: &Value,
    reachable: bool,
    seen: &mut Vec<String>,
) -> Vec<(String, &'static str)> {
    let mut faults = Vec::new();
    // Under an alias, the argument would need no header.
    let reachable = reachable && schema.get(ALIASES).is_none();
    if let Some(header) = schema[HEADER].as_str() {
        let scalar = matches!(
            schema["type"].as_str(),
            Some("string" | "integer" | "boolean")
        );
        let fault = if !reachable {
            Some(
                "is inside a list, a map, an enum, or a nullable or aliased field; move it to a plain field",
            )
        } else if !scalar {
            Some("must be on a string, an integer or a boolean")
        } else if seen.contains(&header.to_ascii_lowercase()) {
            Some("is used twice; give each field its own")
        } else {
            None
        };
        seen.push(header.to_ascii_lowercase());
        faults.extend(fault.map(|fault| (header.to_owned(), fault)));
    }
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        let below: Vec<_> = match (keyword.as_str(), value) {
            ("default" | "examples" | "enum" | "const", _) => continue,
            ("properties", Value::Object(properties)) => properties.values().collect(),
            (_, Value::Array(list)) => list.iter().collect(),
            _ => vec![value],
        };
        for schema in below {
            faults.extend(misplaced_headers(
                schema,
                reachable && keyword == "properties",
                seen,
            ));
        }
    }
    faults
}
