//! From an agent's arguments to a Rust value: convert, check, deserialize, then the type's rules.

use serde::Deserializer;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::tool_input::{ToolInput, compiled_schema};
use crate::input::check_depth;
use crate::text::concat;
use crate::{FieldErrors, Json, Schema, View};

/// Reads a tool's arguments, or says what is wrong with each field. `null` stands for `{}`.
pub fn read_input<T: ToolInput>(arguments: Value) -> Result<T, FieldErrors> {
    read_input_with(compiled_schema::<T>(), arguments, |value| value)
}

/// [`read_input`] for another host's values. `schema` is compiled from
/// [`enforced_schema`](crate::enforced_schema).
pub fn read_input_with<'de, T: ToolInput, J: Json, D: Deserializer<'de>>(
    schema: &Schema<J>,
    arguments: J,
    deserializer: impl FnOnce(J) -> D,
) -> Result<T, FieldErrors> {
    read(schema, arguments, |arguments, _| {
        deserialize(deserializer(arguments))
    })
}

/// [`read_input`] for a caller that can make the arguments `again`. It follows serde's path through
/// them only after a failure, since that copies every key twice.
pub fn read_input_or_retrace<T: ToolInput>(
    arguments: Value,
    again: impl FnOnce() -> Option<Value>,
) -> Result<T, FieldErrors> {
    read(
        compiled_schema::<T>(),
        arguments,
        |arguments, is_refused| {
            T::deserialize(arguments).map_err(|error| {
                let retraced = (!is_refused).then(|| read_input::<T>(again()?).err());
                retraced.flatten().unwrap_or_else(|| unreadable(&error))
            })
        },
    )
}

/// `deserialize` is told whether the schema has refused the arguments, which then is the answer.
fn read<T: ToolInput, J: Json>(
    schema: &Schema<J>,
    mut arguments: J,
    deserialize: impl FnOnce(J, bool) -> Result<T, FieldErrors>,
) -> Result<T, FieldErrors> {
    if matches!(arguments.view(), View::Null) {
        arguments = J::object(Vec::new());
    }
    let mut errors = schema.read(&mut arguments).err().unwrap_or_default();
    // A refused input still goes to the rules, so that one answer names every failing field.
    // A recursive one does not: serde backtracks through untagged enums at every level.
    if !errors.is_empty() && (schema.has_references() || check_depth(&arguments).is_err()) {
        return Err(errors);
    }
    let input = match deserialize(arguments, !errors.is_empty()) {
        Ok(input) => input,
        Err(unreadable) => return Err(errors.into_result().err().unwrap_or(unreadable)),
    };
    let mut broken = FieldErrors::new();
    input.check_rules(&mut broken);
    errors.merge(broken);
    errors.into_result().map(|()| input)
}

fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, FieldErrors> {
    serde_path_to_error::deserialize(deserializer).map_err(|error| {
        let mut errors = unreadable(error.inner());
        for segment in error.path().iter().rev() {
            match segment {
                Segment::Seq { index } => errors.under_index(0, *index),
                Segment::Map { key } | Segment::Enum { variant: key } => errors.under_key(0, key),
                Segment::Unknown => {}
            }
        }
        errors
    })
}

fn unreadable(cause: &impl ToString) -> FieldErrors {
    let mut errors = FieldErrors::new();
    errors.push("", concat(&["Cannot be read: ", &cause.to_string()]));
    errors
}
