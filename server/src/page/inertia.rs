//! Adds `agentTools` to the page object of an Inertia visit, whichever adapter wrote it.

use axum::body::to_bytes;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, header};
use axum::response::Response;
use suprnova_webmcp_schema::wire::INERTIA_FIELD;

use super::list::list_json;
use crate::refusal::Refusal;
use crate::tool::Visit;

pub(crate) fn is_inertia(headers: &HeaderMap) -> bool {
    static INERTIA: HeaderName = HeaderName::from_static("x-inertia");
    headers.contains_key(&INERTIA)
}

pub(crate) async fn add_agent_tools(
    visit: &Visit,
    request: &Parts,
    response: Response,
) -> Result<Response, Refusal> {
    if !is_inertia(response.headers()) || visit.has_inertia_list.get() {
        return Ok(response);
    }
    if response.headers().contains_key(header::CONTENT_ENCODING) {
        return Err(Refusal::miswired(
            "An Inertia page was compressed before its tools were added. Add the compression layer after `.agents(..)`.",
        ));
    }
    let (mut head, body) = response.into_parts();
    let page = to_bytes(body, usize::MAX)
        .await
        .map_err(|cause| Refusal::unavailable("the page", cause))?;
    let Some(open) = page
        .trim_ascii_end()
        .strip_suffix(b"}")
        .map(<[u8]>::trim_ascii_end)
    else {
        return Ok(Response::from_parts(head, page.into()));
    };
    let comma = if open == b"{" { "" } else { "," };
    let member = format!(
        r#"{comma}"{INERTIA_FIELD}":{}}}"#,
        list_json(visit, request).await?
    );
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.remove(header::ETAG);
    Ok(Response::from_parts(
        head,
        [open, member.as_bytes()].concat().into(),
    ))
}
