//! Schemas and inputs of Rust types.

mod errors;
mod pairs;
mod portable;
pub mod private;
mod problems;
mod read;
mod rules;
mod tool_input;
mod value;

pub use pairs::from_pairs;
pub use portable::output_schema;
pub use problems::input_problems;
pub use read::{read_input, read_input_with};
pub use tool_input::{ToolInput, enforced_schema, knows_argument};
