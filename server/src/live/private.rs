//! What the expansions of the Live macros name. None of it is public API.

pub use askama;
pub use axum::extract::FromRequestParts;

pub use super::component::{Action, Actions, Declared, Fields, LiveComponent, NoProperties, Runs};
pub use super::context::Context;
pub use super::error::{Result, or_refuse};
pub use super::headless::HeadlessSchema;
pub use super::key::{Message, key_fault};
pub use super::outcome::{IntoOutcome, Outcome, Returned};
pub use super::textual::Textual;
