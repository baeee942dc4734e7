//! Why a tool is not listed, for its owner and for the console.

use std::rc::Rc;

use super::{Tool, claims, listing};
use crate::WebMcpError;
use crate::error::{INVALID_TOOL, NAME_TAKEN, NOT_ALLOWED};
use crate::js::{Js, warn};

/// How `registerTool` rejects a name that is taken, and a page that may have no tools.
const TAKEN: &str = "InvalidStateError";
const FORBIDDEN: &str = "NotAllowedError";

/// What the browser threw for `tool`, or would throw. `undefined` if there is nothing.
pub(crate) fn refusal(tool: &Rc<Tool>) -> Js {
    tool.flaw.clone().or(if claims::holds(tool) {
        listing::find(&tool.name).get("thrown")
    } else {
        Js::record().with("name", TAKEN)
    })
}

pub(crate) fn to_error(tool: &Tool, refusal: Js) -> WebMcpError {
    let name = tool.name.clone().into_text();
    match refusal.get("name").into_text().as_str() {
        TAKEN => WebMcpError::NameTaken(name),
        FORBIDDEN => WebMcpError::NotAllowed,
        _ => WebMcpError::InvalidTool {
            name,
            reason: refusal.message().into_text(),
        },
    }
}

/// Tells the owner of `tool` how it fares, if that is known and has changed.
#[inline(never)]
pub(super) fn announce(tool: &Rc<Tool>) {
    let refusal = refusal(tool);
    let (refused, kind) = (refusal.is_truthy(), refusal.get("name"));
    let reason = if !refused {
        Js::undefined()
    } else if kind.matches(TAKEN) {
        Js::from(NAME_TAKEN).plus(&tool.name)
    } else if kind.matches(FORBIDDEN) {
        NOT_ALLOWED.into()
    } else {
        Js::from(INVALID_TOOL)
            .plus(&tool.name)
            .plus(": ")
            .plus(refusal.message())
    };
    let status = Js::from(if refused { "failed" } else { "registered" });
    let news = reason.clone().or(status.clone());
    if (refused || listing::find(&tool.name).is("settled"))
        && tool.announced.replace(news.clone()) != news
    {
        if refused {
            warn(news);
        }
        if let Some(owner) = tool.owner.get().filter(|owner| owner.is_function()) {
            owner.call("call", (Js::undefined(), status, reason));
        }
    }
}
