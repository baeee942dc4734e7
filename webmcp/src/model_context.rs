//! The browser's WebMCP interface.

use crate::js::{Js, document};
use crate::{Unsupported, WebMcpError};

/// `undefined` in a browser without WebMCP.
pub(crate) fn model_context() -> Js {
    match document().get("modelContext") {
        // Polyfills log a warning when this older place is read.
        context if context.is_missing() => Js::global("navigator").get("modelContext"),
        context => context,
    }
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
    if model_context().is_missing() {
        return Err(WebMcpError::Unsupported(Unsupported::NoModelContext));
    }
    Ok(())
}
