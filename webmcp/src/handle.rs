//! A registration as a value.

use std::fmt;
use std::rc::Rc;

use crate::WebMcpError;
use crate::registry::{Tool, ToolSet};

/// Keeps a tool on the page. Dropping it removes the tool, once its running calls have answered.
#[must_use = "dropping the handle removes the tool; keep it, or call `forget`"]
pub struct ToolHandle {
    name: String,
    tools: ToolSet,
}

impl ToolHandle {
    pub(crate) fn register(tool: Tool) -> Result<Self, WebMcpError> {
        if let Some(flaw) = tool.flaw {
            return Err(flaw);
        }
        let mut handle = Self {
            name: tool.name.clone(),
            tools: ToolSet::new(None),
        };
        handle.tools.replace(vec![Rc::new(tool)]);
        Ok(handle)
    }

    /// The tool's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Waits until the browser lists the tool, or tells why it does not. The console gets the
    /// same error. A tool whose name is taken on this page gets it when the other is dropped.
    pub async fn registered(&self) -> Result<(), WebMcpError> {
        self.tools.registered().await
    }

    /// Keeps the tool for as long as the page lives.
    pub fn forget(self) {
        std::mem::forget(self);
    }
}

impl fmt::Debug for ToolHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ToolHandle").field(&self.name).finish()
    }
}
