//! JSON Schemas as a TypeScript module.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::one_line::one_line;

const HEADER: &str = "// Written by `generate-types` from the server's #[tool_input] types. Do not edit.\n/* eslint-disable */\n";

pub(super) fn module(schemas: &BTreeMap<&str, Value>) -> Result<String, String> {
    let mut text = format!(
        "{HEADER}\nexport const toolSchemas = {:#} as const\n",
        json!(schemas)
    );
    for (name, schema) in schemas {
        // In an object literal this key sets the prototype, and so would vanish from the schema.
        if schema.to_string().contains(r#""__proto__":"#) {
            return Err(format!(
                "`{name}` cannot be written exactly, because it has a field named __proto__. Rename the field."
            ));
        }
        let definitions = schema["$defs"].as_object().into_iter().flatten();
        let named = definitions.map(|(key, definition)| (definition_name(name, key), definition));
        for (own_name, schema) in [((*name).to_owned(), schema)].into_iter().chain(named) {
            let body = Writer { root: name }.type_of(schema, "")?;
            text.push_str(&format!(
                "\n{}export type {own_name} = {body}\n",
                comment(schema, "")
            ));
        }
    }
    Ok(text)
}

fn definition_name(root: &str, key: &str) -> String {
    format!(
        "{root}_{}",
        key.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    )
}

fn comment(schema: &Value, indent: &str) -> String {
    schema["description"]
        .as_str()
        .map(|text| format!("{indent}/** {} */\n", one_line(text).replace("*/", "*\\/")))
        .unwrap_or_default()
}

struct Writer<'a> {
    root: &'a str,
}

impl Writer<'_> {
    /// A value must fit each of a schema's keywords, so their types intersect.
    fn type_of(&self, schema: &Value, indent: &str) -> Result<String, String> {
        if schema == false {
            return Ok("never".into());
        }
        let mut parts = match schema["$ref"].as_str() {
            Some(reference) if schema.get("properties").is_none() => {
                vec![self.referenced(reference)?]
            }
            Some(reference) => vec![self.object(schema, indent)?, self.referenced(reference)?],
            None => Vec::from_iter(self.own_type(schema, indent)?),
        };
        for (keyword, joiner) in [("anyOf", " | "), ("oneOf", " | "), ("allOf", " & ")] {
            if let Some(choices) = schema[keyword].as_array() {
                parts.push(format!("({})", self.each(choices, indent)?.join(joiner)));
            }
        }
        Ok(if parts.is_empty() {
            "unknown".into()
        } else {
            parts.join(" & ")
        })
    }

    fn each(&self, schemas: &[Value], indent: &str) -> Result<Vec<String>, String> {
        schemas
            .iter()
            .map(|schema| self.type_of(schema, indent))
            .collect()
    }

    fn referenced(&self, reference: &str) -> Result<String, String> {
        match reference.strip_prefix("#/$defs/") {
            Some(key) if !key.contains(['/', '~', '%']) => Ok(definition_name(self.root, key)),
            _ if reference == "#" => Ok(self.root.to_owned()),
            _ => Err(format!(
                "`{}` cannot be written exactly, because it refers to {reference:?}. Refer to `#/$defs/Name`.",
                self.root
            )),
        }
    }

    fn own_type(&self, schema: &Value, indent: &str) -> Result<Option<String>, String> {
        let choices: Vec<String> = match (
            schema.get("const"),
            schema["enum"].as_array(),
            &schema["type"],
        ) {
            (Some(value), ..) => vec![value.to_string()],
            (_, Some(values), _) => values.iter().map(Value::to_string).collect(),
            (.., Value::Array(names)) => names
                .iter()
                .map(|name| self.named(name, schema, indent))
                .collect::<Result<_, _>>()?,
            (.., Value::Null) => return Ok(None),
            (.., name) => vec![self.named(name, schema, indent)?],
        };
        Ok(Some(match &choices[..] {
            [] => "never".into(),
            [one] => one.clone(),
            several => format!("({})", several.join(" | ")),
        }))
    }

    fn named(&self, name: &Value, schema: &Value, indent: &str) -> Result<String, String> {
        Ok(
            match (
                name.as_str().unwrap_or_default(),
                schema["prefixItems"].as_array(),
            ) {
                ("integer" | "number", _) => "number".into(),
                (simple @ ("string" | "boolean" | "null"), _) => simple.into(),
                ("array", Some(items)) => format!("[{}]", self.each(items, indent)?.join(", ")),
                ("array", None) => format!("Array<{}>", self.type_of(&schema["items"], indent)?),
                ("object", _) => self.object(schema, indent)?,
                _ => "unknown".into(),
            },
        )
    }

    fn object(&self, schema: &Value, indent: &str) -> Result<String, String> {
        let Some(properties) = schema["properties"]
            .as_object()
            .filter(|properties| !properties.is_empty())
        else {
            let patterns = schema["patternProperties"]
                .as_object()
                .and_then(|patterns| patterns.values().next());
            return Ok(format!(
                "{{ [key: string]: {} }}",
                self.type_of(patterns.unwrap_or(&schema["additionalProperties"]), indent)?
            ));
        };
        let (inner, mut text) = (format!("{indent}  "), "{\n".to_owned());
        for (name, property) in properties {
            let is_required = schema["required"]
                .as_array()
                .is_some_and(|required| required.iter().any(|other| other == name));
            let mark = if is_required { "" } else { "?" };
            text.push_str(&format!(
                "{}{inner}{}{mark}: {}\n",
                comment(property, &inner),
                json!(name),
                self.type_of(property, &inner)?
            ));
        }
        Ok(format!("{text}{indent}}}"))
    }
}
