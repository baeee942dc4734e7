//! An MCP call's arguments, which are parsed with its message and not again.

use std::sync::{Mutex, PoisonError};

use axum::body::Bytes;
use serde_json::Value;

/// A value that one reader can take through a shared reference.
#[derive(Default)]
pub(crate) struct ParsedOnce(Mutex<Option<Value>>);

impl ParsedOnce {
    pub(crate) fn take(&self) -> Option<Value> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl From<Value> for ParsedOnce {
    fn from(value: Value) -> Self {
        Self(Mutex::new(Some(value)))
    }
}

pub(crate) struct Arguments {
    json: Bytes,
    value: ParsedOnce,
}

impl Arguments {
    pub(crate) fn new(json: Bytes, value: Value) -> Self {
        let value = value.into();
        Self { json, value }
    }

    /// What `body` spells, unless a layer has put other bytes in place of the call's own.
    pub(crate) fn take_for(&self, body: &Bytes) -> Option<Value> {
        std::ptr::eq(&self.json[..], &body[..]).then(|| self.value.take())?
    }
}
