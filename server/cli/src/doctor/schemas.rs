//! Where an input schema leaves the form that every client reads.
//!
//! Derived schemas have that form, so these findings are mostly about hand-written ones.

use serde_json::Value;

use super::Fault;

const MAX_FINDINGS: usize = 20;
const UNIONS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Severity {
    Fault,
    Warning,
}

pub(super) fn findings(schema: &Value) -> Vec<(Severity, Fault)> {
    let mut found = Findings(Vec::new());
    if schema["type"] != "object" || !schema["properties"].is_object() {
        found.add(
            Severity::Fault,
            "input",
            "is not an object with `properties`",
            "Make the input a struct, and nest the value in a field.",
        );
    }
    if UNIONS.iter().any(|union| schema.get(union).is_some()) {
        found.add(
            Severity::Fault,
            "input",
            "is a union, which several model APIs refuse",
            "Move `allOf`, `anyOf` or `oneOf` into a property.",
        );
    }
    found.walk(schema, "input");
    found.0
}

struct Findings(Vec<(Severity, Fault)>);

impl Findings {
    fn add(&mut self, severity: Severity, path: &str, what: &str, fix: &str) {
        if self.0.len() < MAX_FINDINGS {
            self.0
                .push((severity, Fault::new(format!("{path} {what}"), fix)));
        }
    }

    /// The JSON parser's limit on nesting bounds the recursion.
    fn walk(&mut self, schema: &Value, path: &str) {
        self.inspect(schema, path);
        for keyword in ["properties", "$defs", "definitions"] {
            for (name, below) in schema[keyword].as_object().into_iter().flatten() {
                self.walk(below, &format!("{path:.200}.{name:.64}"));
            }
        }
        for keyword in UNIONS.into_iter().chain(["prefixItems"]) {
            for below in schema[keyword].as_array().into_iter().flatten() {
                self.walk(below, path);
            }
        }
        for keyword in ["items", "additionalProperties"] {
            // `false` closes a tuple or an object, and every client reads that.
            let is_schema =
                |below: &&Value| below.is_object() || (keyword == "items" && **below == true);
            if let Some(below) = schema.get(keyword).filter(is_schema) {
                self.walk(below, &format!("{path}[]"));
            }
        }
    }

    fn inspect(&mut self, schema: &Value, path: &str) {
        use Severity::{Fault, Warning};
        if schema.is_boolean() {
            self.add(
                Fault,
                path,
                "is a boolean schema, which hides every tool from some clients",
                "Write `{}` for any value.",
            );
        }
        match schema["$ref"].as_str() {
            Some(target) if target.starts_with('#') => {
                self.add(
                    Warning,
                    path,
                    "is a `$ref`, which some clients send as a string",
                    "Write the schema in place, unless the type is recursive.",
                );
            }
            Some(_) => self.add(
                Fault,
                path,
                "refers to another document, which no client fetches",
                "Write the schema in place.",
            ),
            None => {}
        }
        if schema["type"].is_array() {
            self.add(
                Warning,
                path,
                "has a list of types, which some clients refuse",
                "Give one type, and leave an optional property out of `required`.",
            );
        }
        if schema["format"].is_string()
            && (schema["type"] == "integer" || schema["type"] == "number")
        {
            self.add(
                Warning,
                path,
                "has a number format, which strict validators refuse",
                "Replace `format` with `minimum` and `maximum`.",
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn found(property: Value) -> Vec<(Severity, String)> {
        let schema = json!({ "type": "object", "properties": { "a": property }, "additionalProperties": false });
        let short = |what: String| what.split(',').next().unwrap().to_owned();
        findings(&schema)
            .into_iter()
            .map(|(severity, fault)| (severity, short(fault.what)))
            .collect()
    }

    #[test]
    fn each_departure_is_named_with_its_place() {
        use Severity::{Fault, Warning};
        for (property, severity, what) in [
            (json!(true), Fault, "input.a is a boolean schema"),
            (
                json!({ "items": true }),
                Fault,
                "input.a[] is a boolean schema",
            ),
            (
                json!({ "$ref": "other.json" }),
                Fault,
                "input.a refers to another document",
            ),
            (
                json!({ "anyOf": [{ "$ref": "#/$defs/b" }] }),
                Warning,
                "input.a is a `$ref`",
            ),
            (
                json!({ "properties": { "b": { "type": ["string", "null"] } } }),
                Warning,
                "input.a.b has a list of types",
            ),
            (
                json!({ "type": "integer", "format": "uint32" }),
                Warning,
                "input.a has a number format",
            ),
        ] {
            assert_eq!(found(property), [(severity, what.to_owned())]);
        }
    }

    #[test]
    fn values_and_property_names_are_not_taken_for_keywords() {
        assert_eq!(
            found(json!({ "default": { "$ref": "x", "items": true } })),
            []
        );
        assert_eq!(
            found(json!({ "properties": { "$ref": { "type": "string" } } })),
            []
        );
        assert_eq!(found(json!({ "prefixItems": [{}], "items": false })), []);
    }
}
