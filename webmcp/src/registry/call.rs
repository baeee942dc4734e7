//! One call of a tool, from the browser's `execute` to its result.

use std::rc::Rc;

use super::{Tool, claims, sync};
use crate::error::UNKNOWN_TOOL;
use crate::js::{Js, start};
use crate::reply;

pub(crate) struct Call {
    pub(crate) tool: Rc<Tool>,
    pub(crate) input: Js,
    /// The second argument of `execute`.
    pub(crate) options: Js,
    /// Aborts when the agent cancels.
    pub(crate) signal: Js,
    /// Whether an earlier call of this name is still running.
    pub(crate) overlaps: bool,
}

impl Call {
    #[inline(never)]
    pub(crate) fn new(tool: Rc<Tool>, input: Js, options: Js) -> Self {
        let mut signal = options.get("signal");
        if signal.is_missing() {
            signal = Js::new("AbortController", ()).get("signal");
        }
        Self {
            tool,
            input: if input.is_truthy() {
                input
            } else {
                Js::record()
            },
            options,
            signal,
            overlaps: false,
        }
    }

    /// Converts stringified arguments, and checks the input against the tool's schema.
    #[inline(never)]
    pub(crate) fn check(&mut self) -> Result<(), Js> {
        self.tool
            .schema()
            .read(&mut self.input)
            .map_err(reply::invalid)?;
        self.go_on()
    }

    /// Converts stringified arguments, for a tool that something else validates.
    #[inline(never)]
    pub(crate) fn convert(&mut self) {
        if let Some(converted) = self.tool.schema().convert(&self.input) {
            self.input = converted;
        }
    }

    /// An error if the agent has cancelled.
    #[inline(never)]
    pub(crate) fn go_on(&self) -> Result<(), Js> {
        if self.signal.is("aborted") {
            Err("The call was cancelled.".into())
        } else {
            Ok(())
        }
    }
}

/// Runs the tool that has `name` now. Returns its result, or a promise of it, and never throws.
pub(crate) fn dispatch(name: Js, input: Js, options: Js) -> Js {
    let Some(tool) = claims::holder(&name) else {
        return reply::into_result(Err(Js::from(UNKNOWN_TOOL).plus(name)));
    };
    let mut call = Call::new(tool.clone(), input, options);
    call.overlaps = sync::begin_call(&name);
    let running = (tool.run)(call);
    start(Box::pin(async move {
        let reply = running.await;
        sync::end_call(&name);
        reply::into_result(reply)
    }))
}
