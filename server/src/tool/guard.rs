//! The hidden first argument of every tool's handler, so that its checks hold however it is routed.

use std::marker::PhantomData;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;

use super::{ToolDefinition, Visit};
use crate::caller::CURRENT;
use crate::refusal::Refusal;

#[doc(hidden)]
pub trait Marked {
    fn definition() -> &'static ToolDefinition;
}

/// Proof that a request passed its tool's checks. Rust code that calls a handler as a plain
/// function passes `Default::default()`.
pub struct Guard<T> {
    visit: Option<Arc<Visit>>,
    tool: PhantomData<fn() -> T>,
}

impl<T> Guard<T> {
    /// The handler's first statement. A later extractor may still refuse, so extraction is too early.
    pub fn enter(self) {
        if let Some(visit) = self.visit {
            visit.reached_handler.set();
        }
    }
}

impl<T> Default for Guard<T> {
    fn default() -> Self {
        Self {
            visit: None,
            tool: PhantomData,
        }
    }
}

impl<S: Send + Sync, T: Marked> FromRequestParts<S> for Guard<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let visit = admit(T::definition(), parts).await?;
        Ok(Self {
            visit: Some(visit),
            tool: PhantomData,
        })
    }
}

pub(crate) async fn admit(
    definition: &'static ToolDefinition,
    parts: &mut Parts,
) -> Result<Arc<Visit>, Refusal> {
    let visit = Arc::clone(Visit::of(&parts.extensions)?);
    if let Some(call) = &visit.call {
        if !std::ptr::eq(call.tool.definition, definition) {
            return Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                "This route serves another tool.",
            ));
        }
        // Policies allow when there is no current caller, so losing it must not pass.
        CURRENT.try_with(|_| ()).map_err(|_| {
            Refusal::miswired(
                "A layer runs this tool in another task, which hides `ToolCaller::current()`. \
                 Add that layer after `.agents(..)`.",
            )
        })?;
    }
    let checks_origin = !visit.is_mcp() && !parts.method.is_safe();
    // A public read needs no viewer, and so works while the user store is down.
    if checks_origin || !definition.callers.public {
        let caller = visit.caller(parts).await?;
        definition
            .admits(&caller)
            .map_err(|denial| definition.refusal(denial))?;
        if checks_origin && !caller.is_guest() {
            visit.runtime.site.cross_site.verify(parts)?;
        }
    }
    visit.passed_guard.set();
    Ok(visit)
}
