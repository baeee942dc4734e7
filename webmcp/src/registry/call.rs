//! One call of a tool, from the browser's `execute` to its result.

use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::future_to_promise;

use super::Tool;
use super::slot::Slot;
use crate::WebMcpError;
use crate::js::Js;
use crate::reply::{self, CANCELLED};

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
    pub(crate) fn new(tool: Rc<Tool>, input: Js, options: Js) -> Self {
        let mut signal = options.get("signal");
        if signal.is_missing() {
            signal = Js::new("AbortController", &[])
                .unwrap_or(signal)
                .get("signal");
        }
        let input = if input.is_missing() {
            Js::record(&[])
        } else {
            input
        };
        Self {
            tool,
            input,
            options,
            signal,
            overlaps: false,
        }
    }

    /// Converts stringified arguments, and checks the input against the tool's schema.
    #[inline(never)]
    pub(crate) fn check(&mut self) -> Result<(), String> {
        self.tool
            .schema()
            .read(&mut self.input)
            .map_err(reply::invalid)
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
    pub(crate) fn go_on(&self) -> Result<(), String> {
        if self.signal.is("aborted") {
            Err(CANCELLED.into())
        } else {
            Ok(())
        }
    }
}

/// Runs the tool that has `name` now. Returns its result, or a promise of it, and never throws.
pub(crate) fn dispatch(name: Js, input: Js, options: Js) -> Js {
    let name = name.into_text();
    let Some((slot, tool)) =
        Slot::find(&name).and_then(|slot| Some((slot.clone(), slot.owner()?.tool())))
    else {
        return reply::into_result(Err(WebMcpError::UnknownTool(name).message()));
    };
    let mut call = Call::new(tool.clone(), input, options);
    call.overlaps = slot.begin_call();
    let running = (tool.run)(call);
    let mut answering = Box::pin(async move {
        let reply = running.await;
        slot.end_call();
        Ok(reply::into_result(reply).into())
    });
    // Most front-end tools answer at once, and those need no task and no promise.
    match answering
        .as_mut()
        .poll(&mut Context::from_waker(Waker::noop()))
    {
        Poll::Ready(Ok(result) | Err(result)) => JsCast::unchecked_into(result),
        Poll::Pending => future_to_promise(answering).unchecked_into(),
    }
}
