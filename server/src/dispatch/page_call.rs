//! A request that a page's tool sent, marked with `Suprnova-Tool-Call`.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::MatchedPath;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::Response;
use suprnova_webmcp_schema::wire::{TOOL_CALL_HEADER, TOOL_REDIRECT_HEADER};

use crate::refusal::Refusal;
use crate::tool::{Call, Visit};

/// Checks the tool, the caller and the budget. `None` is a request without the header.
pub(super) async fn begin_page_call(
    visit: &Visit,
    parts: &mut Parts,
) -> Result<Option<Call>, Refusal> {
    let Some(name) = parts.headers.get(TOOL_CALL_HEADER) else {
        return Ok(None);
    };
    let runtime = &visit.runtime;
    let matched = parts
        .extensions
        .get::<MatchedPath>()
        .map(MatchedPath::as_str);
    if matched.is_some_and(|path| runtime.own_pages.iter().any(|own| own == path)) {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "Only the user can do this. A tool call cannot.",
        ));
    }
    let no_such_tool = || {
        Refusal::new(
            StatusCode::BAD_REQUEST,
            "This route does not serve the tool that Suprnova-Tool-Call names.",
        )
    };
    let tool = name.to_str().ok().and_then(|name| runtime.tools.get(name));
    let tool =
        tool.filter(|tool| tool.definition.surfaces.page && tool.is_at(&parts.method, matched));
    let tool = Arc::clone(tool.ok_or_else(no_such_tool)?);

    let caller = visit.caller(parts).await?;
    if !runtime.shows(&caller, &tool) {
        return Err(no_such_tool());
    }
    // Ahead of the login wall, whose redirect a page could not read.
    tool.definition
        .admits(&caller)
        .map_err(|denial| tool.definition.refusal(denial))?;
    runtime.count_call(&caller).await?;
    Ok(Some(Call {
        tool,
        caller,
        arguments: None,
        progress: None,
        answers: None,
    }))
}

/// `fetch` hides a redirect that it does not follow, so the handler's own becomes a 204.
pub(super) fn finish_page_call(visit: &Visit, response: Response) -> Response {
    if !response.status().is_redirection() || !visit.reached_handler.get() {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let Some(location) = head.headers.remove(header::LOCATION) else {
        return Response::from_parts(head, body);
    };
    head.status = StatusCode::NO_CONTENT;
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.insert(TOOL_REDIRECT_HEADER, location);
    Response::from_parts(head, Body::empty())
}
