//! The handlers of a component's routes, and the checks before any state is opened.

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use serde::de::DeserializeOwned;

use super::component::{Action, Runs};
use super::context::Context;
use super::error::{LiveError, Result};
use super::{headless, in_page};
use crate::body::{read_body, without_bom};
use crate::tool::{ToolDefinition, Visit, admit};

pub(crate) async fn act<C: Runs<S>, S: Send + Sync>(
    action: &'static Action<C::Call>,
    state: S,
    request: Request,
) -> Result<Response> {
    let (context, body) = enter(action.tool, state, request).await?;
    match context.visit.is_mcp() {
        true => headless::act::<C, S>(action, json(&body)?, context).await,
        false => in_page::act::<C, S>(action, json(&body)?, context).await,
    }
}

pub(crate) async fn refresh<C: Runs<S>, S: Send + Sync>(
    state: S,
    request: Request,
) -> Result<Response> {
    let (context, body) = enter(None, state, request).await?;
    in_page::refresh::<C, S>(json(&body)?, context).await
}

async fn enter<S>(
    tool: Option<&'static ToolDefinition>,
    state: S,
    request: Request,
) -> Result<(Context<S>, Bytes)> {
    let (mut parts, body) = request.into_parts();
    let visit = match tool {
        Some(tool) => admit(tool, &mut parts).await?,
        None => Visit::of(&parts.extensions)?.clone(),
    };
    // A tool's guard spares guests this check, and an action need not be a tool.
    if !visit.is_mcp() {
        visit.runtime.site.cross_site.verify(&parts)?;
    }
    // So that an extractor of the app's own can take the `ToolCaller` too.
    visit.passed_guard.set();
    let caller = visit.caller(&mut parts).await?;
    let context = Context::new(parts, state, caller)?;
    let limit = context.service.max_body_bytes;
    let body = read_body(body, limit).await.map_err(|unread| {
        unread.refusal(format_args!(
            "{limit} bytes (max_body_bytes), so nothing was run"
        ))
    })?;
    Ok((context, body))
}

fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(without_bom(body)).map_err(|error| {
        LiveError::new(
            StatusCode::BAD_REQUEST,
            format!("The request cannot be read: {error}."),
        )
    })
}
