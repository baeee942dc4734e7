//! A registration with the browser.

use web_sys::AbortController;

use super::Tool;
use super::call::dispatch;
use crate::WebMcpError;
use crate::js::{Callback, Js};
use crate::model_context::model_context;

thread_local! {
    /// Every tool's `execute` is this function, bound to a name, so none can outlive its closure.
    static DISPATCH: Callback = Callback::new(Box::new(dispatch));
}

/// The browser lists the tool until this is dropped.
pub(super) struct Listing {
    pub(super) fingerprint: Js,
    /// The promise of `registerTool`.
    pub(super) registering: Js,
    controller: AbortController,
}

impl Listing {
    /// `None` in a browser without WebMCP.
    pub(super) fn new(tool: &Tool) -> Option<Self> {
        let context = model_context()?;
        let controller = AbortController::new().ok()?;
        let definition = tool.fingerprint.parsed()?;
        let execute = DISPATCH
            .with(|dispatch| dispatch.call("bind", &[&Js::undefined(), &definition.get("name")]));
        definition.set("execute", &execute);
        let options = Js::record(&[
            ("signal", Js::of(&controller.signal())),
            ("exposedTo", &definition.get("exposedTo")),
        ]);
        let registering = match context.try_call("registerTool", &[&definition, &options]) {
            Ok(promise) => promise,
            Err(thrown) => Js::global("Promise").call("reject", &[&thrown]),
        };
        // Removal before the promise settles rejects it, perhaps when no one is waiting.
        registering.call("catch", &[&Js::global("Boolean")]);
        Some(Self {
            fingerprint: tool.fingerprint.clone(),
            registering,
            controller,
        })
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.controller.abort();
    }
}

/// What a rejection of `registerTool` means.
pub(super) fn refusal(name: &str, thrown: &Js) -> WebMcpError {
    match thrown.text("name").as_str() {
        "InvalidStateError" => WebMcpError::NameTaken(name.into()),
        "NotAllowedError" => WebMcpError::NotAllowed,
        _ => WebMcpError::InvalidTool {
            name: name.into(),
            reason: thrown.message(),
        },
    }
}
