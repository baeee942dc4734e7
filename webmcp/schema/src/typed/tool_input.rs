//! A Rust type as a tool's input.

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::portable::{self, Purpose};
use super::rules::Rules;
use crate::Schema;

/// A type that a tool takes as its input. `#[tool_input]` implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tool's input",
    note = "put `#[tool_input]` above the struct"
)]
pub trait ToolInput: DeserializeOwned + JsonSchema + Rules + 'static {
    /// The function that `schema = …` names.
    #[doc(hidden)]
    const WRITTEN_SCHEMA: Option<fn() -> Value> = None;

    #[doc(hidden)]
    fn schema_cache() -> &'static SchemaCache;

    /// The schema that agents read, in the form that every client accepts.
    fn input_schema() -> &'static Value {
        let published = &Self::schema_cache().published;
        published.get_or_init(|| schema_for::<Self>(Purpose::Published))
    }
}

/// The schema to compile for [`read_input_with`](crate::read_input_with): the published one,
/// with the fields' serde aliases and the app's own messages under private keywords.
pub fn enforced_schema<T: ToolInput>() -> Value {
    schema_for::<T>(Purpose::Enforced)
}

/// [`enforced_schema`], made once. [`from_pairs`](crate::from_pairs) needs its aliases.
pub fn kept_schema<T: ToolInput>() -> &'static Value {
    let enforced = &T::schema_cache().enforced;
    enforced.get_or_init(|| Box::new(enforced_schema::<T>()))
}

/// [`Schema::knows`], for a type.
pub fn knows_argument<T: ToolInput>(key: &str) -> bool {
    compiled_schema::<T>().knows(key)
}

pub(super) fn compiled_schema<T: ToolInput>() -> &'static Schema<Value> {
    let compiled = &T::schema_cache().compiled;
    compiled.get_or_init(|| Box::new(Schema::new(kept_schema::<T>())))
}

fn schema_for<T: ToolInput>(purpose: Purpose) -> Value {
    match T::WRITTEN_SCHEMA {
        Some(written) => written(),
        None => portable::generate::<T>(purpose),
    }
}

/// One type's schemas, each made on first use.
#[derive(Default)]
pub struct SchemaCache {
    published: OnceLock<Value>,
    enforced: OnceLock<Box<Value>>,
    compiled: OnceLock<Box<Schema<Value>>>,
}

impl SchemaCache {
    /// An empty cache.
    pub const fn new() -> Self {
        Self {
            published: OnceLock::new(),
            enforced: OnceLock::new(),
            compiled: OnceLock::new(),
        }
    }
}

// What a unit struct is read from, since serde would expect `null` where agents send `{}`.
// A doc comment would become the input's description.
#[derive(Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub struct NoFields {}
