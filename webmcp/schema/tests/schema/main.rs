//! The crate as its users see it.

mod agreement;
mod answers;
mod arguments;
mod differential;
mod limits;
mod messages;
mod pairs;
mod portable;
mod random;
mod rules;
mod targets;

use serde_json::Value;
use suprnova_webmcp_schema::{FieldErrors, ToolInput, read_input};

// The attributes' default path is `::suprnova_webmcp::__schema`, so this crate stands in for that one.
extern crate self as suprnova_webmcp;
use suprnova_webmcp_schema as __schema;

fn lines(errors: &FieldErrors) -> Vec<String> {
    let mut lines: Vec<_> = errors
        .iter()
        .map(|(path, message)| format!("{path}: {message}"))
        .collect();
    // The order of an object's members depends on serde_json's features.
    lines.sort();
    lines
}

/// Each error as `path: message`, or nothing if the input is read.
fn refusal<T: ToolInput>(arguments: Value) -> Vec<String> {
    read_input::<T>(arguments)
        .err()
        .map_or_else(Vec::new, |errors| lines(&errors))
}
