//! What the attributes know of a field and schemars does not.
//!
//! A note waits under a private keyword until it is known whether the schema is an input's:
//! a serializer obeys no `#[validate]` rule, so an output's schema must state none.

use serde_json::Value;

use super::{Keywords, Purpose, numbers, only, push, remove, set, take_list, text};
use crate::input::{ALIASES, MESSAGES};

const NOTES: &str = "x-suprnova-input";
pub(in crate::typed) const HEADER: &str = "x-mcp-header";

/// The largest integer that a client may copy into a header.
const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

/// What leaving a field out, or sending `null` for it, means.
#[derive(Clone, Copy)]
pub(super) enum Presence {
    /// What its schema says. If the field is optional, `null` means the same as leaving it out.
    Plain,
    /// It may be left out, and `null` means something else.
    Nullable,
    /// It must be given, if only as `null`.
    Stated,
    /// It must be given, and not as `null`.
    Required,
}

/// Notes a keyword, or another fact, on a field's schema. An empty `message` means ours.
pub fn note(schema: &mut schemars::Schema, name: &str, value: Value, message: &str) {
    let note = Value::Array(vec![name.into(), value, message.into()]);
    push(schema.ensure_object(), NOTES, note);
}

pub(super) fn take(keywords: &mut Keywords, purpose: Purpose) -> Vec<Value> {
    let mut notes = take_list(keywords, NOTES);
    if purpose == Purpose::Output {
        // Only the function knows what it writes, and clients refuse a result that breaks its schema.
        if notes.iter().any(|note| name(note) == "serialize_with") {
            let description = remove(keywords, "description");
            keywords.clear();
            description
                .into_iter()
                .for_each(|text| set(keywords, "description", text));
        }
        notes.clear();
    }
    notes
}

fn name(note: &Value) -> &str {
    note[0].as_str().unwrap_or("")
}

pub(super) fn presence(notes: &[Value]) -> Presence {
    let noted = |fact| notes.iter().any(|note| name(note) == fact);
    if noted("required") {
        Presence::Required
    } else if noted("stated") {
        Presence::Stated
    } else if noted("nullable") {
        Presence::Nullable
    } else {
        Presence::Plain
    }
}

/// Adds the keywords that limit the value, where they suit its type.
pub(super) fn constrain(keywords: &mut Keywords, notes: &[Value], purpose: Purpose) {
    for note in notes {
        let keyword = name(note);
        let suits = |wanted| [wanted, ""].contains(&text(keywords, "type"));
        match keyword {
            "minLength" | "maxLength" if suits("string") => bound(keywords, note, purpose),
            "minItems" | "maxItems" if suits("array") => bound(keywords, note, purpose),
            "minProperties" | "maxProperties" if suits("object") => bound(keywords, note, purpose),
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => {
                bound(keywords, note, purpose);
            }
            "format" => set(keywords, keyword, note[1].clone()),
            "pattern" | "not" if suits("string") => restrict_text(keywords, note, purpose),
            HEADER if text(keywords, "type") == "integer" => {
                let (min, max) = (-MAX_SAFE_INTEGER, MAX_SAFE_INTEGER);
                numbers::limit(keywords, min.into(), max.into());
            }
            _ => {}
        }
    }
}

/// Adds the keywords that concern the field as a whole.
pub(super) fn label(keywords: &mut Keywords, notes: &[Value], purpose: Purpose) {
    for note in notes {
        match name(note) {
            HEADER => set(keywords, HEADER, note[1].clone()),
            "alias" if purpose == Purpose::Enforced => push(keywords, ALIASES, note[1].clone()),
            "required" => keep_message(keywords, note, purpose),
            _ => {}
        }
    }
}

fn bound(keywords: &mut Keywords, note: &Value, purpose: Purpose) {
    numbers::tighten(keywords, name(note), note[1].clone());
    keep_message(keywords, note, purpose);
}

/// A pattern that the text must match, or under `not`, must not.
fn restrict_text(keywords: &mut Keywords, note: &Value, purpose: Purpose) {
    let keyword = name(note);
    if keywords.contains_key(keyword) {
        let mut second = Keywords::new();
        restrict_text(&mut second, note, purpose);
        return push(keywords, "allOf", second.into());
    }
    match keyword {
        "not" => set(keywords, keyword, only("pattern", note[1].clone())),
        _ => set(keywords, keyword, note[1].clone()),
    }
    keep_message(keywords, note, purpose);
}

fn keep_message(keywords: &mut Keywords, note: &Value, purpose: Purpose) {
    if purpose == Purpose::Enforced && note[2] != "" {
        let mut messages = match remove(keywords, MESSAGES) {
            Some(Value::Object(messages)) => messages,
            _ => Keywords::new(),
        };
        set(&mut messages, name(note), note[2].clone());
        set(keywords, MESSAGES, messages.into());
    }
}
