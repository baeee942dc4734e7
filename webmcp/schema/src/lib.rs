//! The schemas, input checks and wire types that Suprnova's server and browser share.
//!
//! Each rule is written once, over the [`Json`] view, so that a browser build links no JSON
//! parser or regex engine. The `typed` feature adds Rust types, through serde and schemars.

mod call;
mod field_errors;
mod input;
mod json;
mod number;
mod text;
#[cfg(feature = "typed")]
mod typed;
pub mod wire;

pub use call::{Answer, Outcome, fill_path, path_parameters, query_string};
pub use field_errors::{FieldErrors, MAX_FIELD_ERRORS};
pub use input::{MAX_DEPTH, Schema, check, check_depth, convert, unenforced_keywords};
pub use json::{Json, View};
pub use number::Number;
#[cfg(feature = "typed")]
#[doc(hidden)]
pub use typed::private as __private;
#[cfg(feature = "typed")]
pub use typed::{
    ToolInput, enforced_schema, from_pairs, input_problems, knows_argument, output_schema,
    read_input, read_input_with,
};
/// What a `#[validate(custom(…))]` or `#[validate(schema(…))]` function returns on failure.
#[cfg(feature = "typed")]
pub use validator::ValidationError;
