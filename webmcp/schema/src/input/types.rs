//! Sets of JSON types, as bits.

use crate::View;
use crate::text::append;

pub(super) type Types = u8;

pub(super) const NULL: Types = 1;
pub(super) const BOOLEAN: Types = 2;
pub(super) const INTEGER: Types = 4;
pub(super) const FRACTION: Types = 8;
pub(super) const STRING: Types = 16;
pub(super) const ARRAY: Types = 32;
pub(super) const OBJECT: Types = 64;
pub(super) const ALL: Types = 127;

const NAMES: [(Types, &str, &str); 7] = [
    (STRING, "string", "a string"),
    (INTEGER | FRACTION, "number", "a number"),
    (INTEGER, "integer", "an integer"),
    (BOOLEAN, "boolean", "a boolean"),
    (ARRAY, "array", "an array"),
    (OBJECT, "object", "an object"),
    (NULL, "null", "null"),
];

pub(super) fn of(view: &View<'_>) -> Types {
    match view {
        View::Null => NULL,
        View::Bool(_) => BOOLEAN,
        View::Number(number) if number.is_integer() => INTEGER,
        View::Number(_) => FRACTION,
        View::String(_) => STRING,
        View::Array => ARRAY,
        View::Object => OBJECT,
    }
}

pub(super) fn named(name: &str) -> Option<Types> {
    let entry = NAMES.iter().find(|entry| entry.1 == name)?;
    Some(entry.0)
}

/// Such as "an integer or null".
pub(super) fn describe(mut types: Types) -> String {
    let mut text = String::new();
    for (bits, _, phrase) in NAMES {
        if types & bits == bits {
            append(&mut text, " or ", phrase);
            types &= !bits;
        }
    }
    text
}
