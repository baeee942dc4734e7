//! What the macros' expansions name. None of it is public API.

pub use axum::extract::{FromRequest, Request};
pub use axum::response::Response;
pub use inventory;
pub use suprnova_webmcp_macros as shared;
pub use suprnova_webmcp_schema as schema;
pub use suprnova_webmcp_schema::output_schema;

#[cfg(feature = "live")]
pub use crate::live::private as live;
pub use crate::tool::{
    Annotations, Argument, Callers, Guard, InputArgument, InputType, IsInput, IsNotInput, Marked,
    MarkedHandler, Surfaces, ToolDefinition, extract_input, require_input,
};
