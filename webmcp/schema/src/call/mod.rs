//! A tool call as an HTTP request, and its answer as a result.

mod answer;
mod refusal;
mod target;

pub use answer::{Answer, Outcome};
pub use target::{fill_path, path_parameters, query_string};
