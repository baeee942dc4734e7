//! A registration as a value.

use std::fmt;
use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use crate::WebMcpError;
use crate::js::{Js, next_task};
use crate::registry::{Owner, Tool, refusal, registering, to_error};

/// Keeps a tool on the page. Dropping it removes the tool, once its running calls have answered.
#[must_use = "dropping the handle removes the tool; keep it, or call `forget`"]
pub struct ToolHandle {
    tool: Rc<Tool>,
    _owner: Owner,
}

impl ToolHandle {
    pub(crate) fn register(tool: Rc<Tool>) -> Result<Self, WebMcpError> {
        if !tool.flaw.is_missing() {
            return Err(to_error(&tool, tool.flaw.clone()));
        }
        let owner = Owner::new();
        owner.offer(vec![tool.clone()]);
        Ok(Self {
            tool,
            _owner: owner,
        })
    }

    /// The tool's name.
    pub fn name(&self) -> String {
        self.tool.name.clone().into_text()
    }

    /// Waits until the browser lists the tool, or tells why it does not. The console gets the
    /// same error. A tool whose name is taken on this page gets it when the other is dropped.
    pub async fn registered(&self) -> Result<(), WebMcpError> {
        let wait = |value: Js| JsFuture::from(Promise::resolve(&JsValue::from(value)));
        let _ = wait(next_task()).await;
        let _ = wait(registering(&self.tool.name)).await;
        match refusal(&self.tool) {
            refusal if refusal.is_missing() => Ok(()),
            refusal => Err(to_error(&self.tool, refusal)),
        }
    }

    /// Keeps the tool for as long as the page lives.
    pub fn forget(self) {
        std::mem::forget(self);
    }
}

impl fmt::Debug for ToolHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ToolHandle").field(&self.name()).finish()
    }
}
