//! Field errors as the body of a 422.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::FieldErrors;
use crate::field_errors::SUMMARY;

/// `{"message": "…", "errors": {"path": ["…"]}}`.
impl Serialize for FieldErrors {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut errors = Map::new();
        for (path, message) in self.iter() {
            if let Value::Array(messages) = errors.entry(path).or_insert(json!([])) {
                messages.push(message.into());
            }
        }
        json!({ "message": SUMMARY, "errors": errors }).serialize(serializer)
    }
}
