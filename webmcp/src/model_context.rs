//! The browser's WebMCP interface.

use crate::js::{Js, document};
use crate::{Unsupported, WebMcpError};

pub(crate) fn model_context() -> Option<Js> {
    let mut context = document().get("modelContext");
    if context.is_missing() {
        context = Js::global("navigator").get("modelContext");
    }
    (!context.is_missing()).then_some(context)
}

/// Guards every public function, since a call into JavaScript panics on any other target.
pub(crate) fn require_browser() -> Result<(), WebMcpError> {
    if cfg!(all(target_arch = "wasm32", target_os = "unknown")) {
        Ok(())
    } else {
        Err(WebMcpError::Unsupported(Unsupported::Target))
    }
}

pub(crate) fn require_webmcp() -> Result<(), WebMcpError> {
    require_browser()?;
    model_context()
        .map(drop)
        .ok_or(WebMcpError::Unsupported(Unsupported::NoModelContext))
}
