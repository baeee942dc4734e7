//! Rust's values to JavaScript's, and back.

use serde::Serialize;
use serde_json::{Map, Value};
use suprnova_webmcp_schema::{Json, View};
use wasm_bindgen::{JsCast, JsValue};

use super::Js;

impl Js {
    /// `value` as plain JSON. An integer that a number would round becomes a string.
    pub(crate) fn serialized(value: &impl Serialize) -> Result<Self, Self> {
        let serializer = serde_wasm_bindgen::Serializer::new()
            .serialize_missing_as_null(true)
            .serialize_bytes_as_arrays(true)
            .serialize_large_number_types_as_bigints(true);
        let value = value
            .serialize(&serializer)
            .map_err(|error| JsValue::from(error).unchecked_into::<Self>())?;
        Ok(value.unchecked_into::<Self>().stringify()?.parsed())
    }

    /// A checked input, to be read just as the server reads it. serde-wasm-bindgen's reader
    /// would add 9 KB of gzipped float printing, for its error messages alone.
    pub(crate) fn to_value(&self) -> Value {
        match self.view() {
            View::Null => Value::Null,
            View::Bool(truth) => truth.into(),
            View::Number(_) => match self.as_f64().unwrap_or(0.0) {
                number if number.trunc() == number && !self.is_inexact() => (number as i64).into(),
                number => number.into(),
            },
            View::String(text) => text.into(),
            View::Array => Value::Array(self.items().map(|item| item.to_value()).collect()),
            View::Object => {
                let mut members = Map::new();
                for (key, member) in self.members() {
                    members.insert(key.into_owned(), member.to_value());
                }
                members.into()
            }
        }
    }
}

/// A schema. Its bounds stay numbers, however large they are.
impl From<&Value> for Js {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => JsValue::NULL.unchecked_into(),
            Value::Bool(truth) => (*truth).into(),
            Value::Number(number) => JsValue::from(number.as_f64()).unchecked_into(),
            Value::String(text) => text.as_str().into(),
            Value::Array(items) => {
                let list = Self::list(());
                items.iter().for_each(|item| list.push(&item.into()));
                list
            }
            Value::Object(members) => {
                let entries = Self::list(());
                members
                    .iter()
                    .for_each(|(key, member)| entries.push(&Self::list((key.as_str(), member))));
                Self::global("Object").call("fromEntries", (entries,))
            }
        }
    }
}
