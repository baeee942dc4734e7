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

impl From<Option<Value>> for ParsedOnce {
    fn from(value: Option<Value>) -> Self {
        Self(Mutex::new(value))
    }
}

pub(crate) struct Arguments {
    /// A JSON object.
    pub(crate) json: Bytes,
    value: ParsedOnce,
}

impl Arguments {
    pub(crate) fn new(json: Bytes, value: Option<Value>) -> Self {
        let value = value.into();
        Self { json, value }
    }

    /// Parses them, if the message's reader did not. An error is a sentence for the agent.
    pub(crate) fn value(&mut self) -> Result<&Value, String> {
        let value = self
            .value
            .take()
            .map_or_else(|| serde_json::from_slice(&self.json), Ok);
        let value = value.map_err(|error| format!("The arguments cannot be read: {error}."))?;
        let slot = self
            .value
            .0
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        Ok(slot.insert(value))
    }

    /// What `body` spells, unless a layer has put other bytes in place of the call's own.
    pub(crate) fn take_for(&self, body: &Bytes) -> Option<Value> {
        std::ptr::eq(&self.json[..], &body[..]).then(|| self.value.take())?
    }
}
