//! What `#[tool]` records. Only its expansion writes these types.
#![allow(missing_docs)]

use std::any::TypeId;
use std::time::Duration;

use serde_json::Value;

use crate::scope::Scope;

#[derive(Debug)]
pub struct ToolDefinition {
    pub name: &'static str,
    pub description: &'static str,
    pub title: Option<&'static str>,
    pub callers: Callers,
    pub scopes: &'static [Scope],
    pub surfaces: Surfaces,
    pub annotations: Annotations,
    pub input: fn() -> Option<&'static Value>,
    /// What keeps the input from being published and enforced as it is.
    pub input_problems: fn() -> Vec<String>,
    pub knows_argument: fn(&str) -> bool,
    /// `Some` where the handler takes its input as axum's `Query`, `Json` or `Form`.
    pub reads_query: Option<bool>,
    pub output: Option<fn() -> Value>,
    pub route: Option<&'static str>,
    pub timeout: Option<Duration>,
    pub confirm: Option<&'static str>,
    /// Whether the handler takes an `Ask`.
    pub asks: bool,
    /// Whether it is an action of a Live component.
    pub is_live: bool,
    pub handler: fn() -> TypeId,
    pub handler_path: &'static str,
}

pub struct MarkedHandler(pub &'static ToolDefinition);

inventory::collect!(MarkedHandler);

#[derive(Clone, Copy, Debug)]
pub struct Callers {
    pub public: bool,
    pub user: bool,
    pub agent: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Surfaces {
    pub mcp: bool,
    pub page: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Annotations {
    pub read_only: Option<bool>,
    pub destructive: Option<bool>,
    pub idempotent: Option<bool>,
    pub open_world: Option<bool>,
    pub untrusted_content: Option<bool>,
    pub debugging: Option<bool>,
}

impl Annotations {
    pub const NONE: Self = Self {
        read_only: None,
        destructive: None,
        idempotent: None,
        open_world: None,
        untrusted_content: None,
        debugging: None,
    };
}
