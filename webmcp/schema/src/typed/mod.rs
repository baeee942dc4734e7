//! Schemas and inputs of Rust types.

mod errors;
mod value;
