//! A tool together with the route that serves it.

use std::sync::OnceLock;

use axum::http::Method;
use serde_json::{Value, json};

use super::ToolDefinition;
use crate::scope::Scope;

/// A tool that a route serves.
#[derive(Debug)]
pub struct Tool {
    pub(crate) definition: &'static ToolDefinition,
    pub(crate) method: Method,
    pub(crate) path: String,
    /// Its entry in a page's list, written when a page first offers it.
    pub(crate) page_entry: OnceLock<String>,
    output_is_object: OnceLock<Option<bool>>,
}

impl Tool {
    pub(crate) fn new(definition: &'static ToolDefinition, method: Method, path: String) -> Self {
        Self {
            definition,
            method,
            path,
            page_entry: OnceLock::new(),
            output_is_object: OnceLock::new(),
        }
    }

    /// The name in its `#[tool]`.
    pub fn name(&self) -> &'static str {
        self.definition.name
    }

    /// The scopes that a token needs to call it.
    pub fn scopes(&self) -> &'static [Scope] {
        self.definition.scopes
    }

    /// Its route's method.
    pub fn method(&self) -> &Method {
        &self.method
    }

    /// Its route's path, such as `/posts/{id}`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether it is marked `read_only`.
    pub fn is_read_only(&self) -> bool {
        self.definition.annotations.read_only == Some(true)
    }

    /// Whether it is marked `destructive`, or is a DELETE route that does not say otherwise.
    pub fn is_destructive(&self) -> bool {
        self.definition
            .annotations
            .destructive
            .unwrap_or(self.method == Method::DELETE)
    }

    pub(crate) fn takes_query(&self) -> bool {
        matches!(self.method, Method::GET | Method::HEAD)
    }

    pub(crate) fn is_at(&self, method: &Method, matched_path: Option<&str>) -> bool {
        self.method == method && Some(self.path.as_str()) == matched_path
    }

    pub(crate) fn input_schema(&self) -> Value {
        let no_input =
            || json!({ "type": "object", "properties": {}, "additionalProperties": false });
        (self.definition.input)().cloned().unwrap_or_else(no_input)
    }

    pub(crate) fn output_schema(&self) -> Option<Value> {
        self.definition.output.map(|schema| schema())
    }

    /// `None` if it declares no output.
    pub(crate) fn output_is_object(&self) -> Option<bool> {
        let find_out = || Some(self.output_schema()?["type"] == "object");
        *self.output_is_object.get_or_init(find_out)
    }

    pub(crate) fn input_fields(&self) -> impl Iterator<Item = (&'static String, &'static Value)> {
        let schema = (self.definition.input)();
        schema
            .and_then(|schema| schema["properties"].as_object())
            .into_iter()
            .flatten()
    }

    /// Why no page can offer this tool, if that is so.
    pub(crate) fn page_fault(&self) -> Option<String> {
        let ToolDefinition {
            name,
            callers,
            surfaces,
            ..
        } = self.definition;
        if self.definition.is_live {
            return Some(format!(
                "A page offers `{name}`, a Live tool, which its own island offers. Do not name it."
            ));
        }
        if !surfaces.page {
            return Some(format!(
                "A page offers `{name}`, whose `surfaces` leave out `page`. Add it there, or do not offer the tool."
            ));
        }
        if !callers.public && !callers.user {
            return Some(format!(
                "A page offers `{name}`, which only agent accounts may call, and a browser never is one. \
                 Add `user` to its `callers`, or do not offer the tool."
            ));
        }
        let (field, _) = self
            .input_fields()
            .find(|(_, schema)| self.takes_query() && is_structured(schema))?;
        Some(format!(
            "A page offers `{name}`, a GET tool whose field `{field}` is a list or an object, \
             which a query cannot carry. Serve the tool on POST."
        ))
    }
}

fn is_structured(schema: &Value) -> bool {
    let mut choices = ["anyOf", "oneOf", "allOf"]
        .into_iter()
        .filter_map(|key| schema[key].as_array())
        .flatten();
    matches!(schema["type"].as_str(), Some("object" | "array"))
        || schema.get("$ref").is_some()
        || choices.any(is_structured)
}
