//! A call as a same-origin request, and its response.

use gloo_net::http::{Method, RequestBuilder};
use js_sys::Uint8Array;
use suprnova_webmcp_schema::wire::{TOOL_CALL_HEADER, TOOL_REDIRECT_HEADER};
use suprnova_webmcp_schema::{Answer, FieldErrors, Json, fill_path, query_string};
use wasm_bindgen::JsCast;
use web_sys::{RequestMode, RequestRedirect};

use super::csrf::csrf_header;
use crate::js::{Js, concat};
use crate::registry::Call;
use crate::reply;

const JSON: &str = "application/json";

pub(super) struct Response {
    pub(super) status: u16,
    content_type: Option<String>,
    redirect: Option<String>,
    retry_after: Option<String>,
    body: Vec<u8>,
}

impl Response {
    pub(super) fn answer(&self) -> Answer<'_> {
        Answer {
            status: self.status,
            content_type: self.content_type.as_deref(),
            redirect: self.redirect.as_deref(),
            retry_after: self.retry_after.as_deref(),
            body: &self.body,
        }
    }
}

/// Refuses what would reach the route as something other than the agent gave. The route checks the rest.
fn check_arguments(input: &Js, in_query: bool) -> Result<(), FieldErrors> {
    let mut errors = FieldErrors::new();
    if !input.is_record() {
        errors.push("$", "Must be an object.");
    }
    for (key, argument) in input.members() {
        if argument.is_inexact() {
            errors.push(
                &*key,
                "Is too large for a browser to keep exact. Send it as a string.",
            );
        } else if in_query && argument.is_object() {
            errors.push(&*key, "Must be a string, a number or a boolean.");
        }
    }
    errors.into_result()
}

/// Builds the request for the route that `entry` names.
#[inline(never)]
pub(super) fn prepare(call: &mut Call, entry: &Js) -> Result<Js, String> {
    if let Some(flaw) = &call.tool.flaw {
        return Err(flaw.message());
    }
    call.convert();
    let method = entry.get("method").call("toUpperCase", &[]).into_text();
    let in_query = method == "GET" || method == "HEAD";
    let path = check_arguments(&call.input, in_query)
        .and_then(|()| fill_path(&entry.text("path"), &call.input));
    let mut url = path.map_err(reply::invalid)?;
    if in_query {
        url = concat(&[&url, "?", &query_string(&call.input)]);
    }
    // A `<base>` element would move a relative URL, and `//` would name another host.
    let invalid = || {
        concat(&[
            "The page lists no valid method and path for ",
            &call.tool.name,
            ".",
        ])
    };
    if !url.starts_with('/') {
        return Err(invalid());
    }
    let mut request = RequestBuilder::new(&concat(&[&Js::global("location").text("origin"), &url]))
        .method(Method::from_bytes(method.as_bytes()).map_err(|_| invalid())?)
        .mode(RequestMode::SameOrigin)
        .redirect(RequestRedirect::Manual)
        .abort_signal(Some(call.signal.unchecked_ref()))
        .header("accept", JSON)
        .header(TOOL_CALL_HEADER, &call.tool.name);
    if let Some((header, token)) = csrf_header() {
        request = request.header(header, &token);
    }
    let request = if in_query {
        request.build()
    } else {
        request
            .header("content-type", JSON)
            .body(call.input.stringify().unwrap_or(Js::undefined()))
    };
    Ok(web_sys::Request::from(request.map_err(|_| invalid())?).unchecked_into())
}

/// gloo's own `send` panics when `fetch` rejects with no `Error`, as it does for `abort("why")`.
pub(super) async fn send(request: Js, call: &Call) -> Result<Response, String> {
    let failed = |thrown: Js| match call.go_on() {
        Ok(()) => concat(&[
            "The server did not answer, so the call may or may not have run: ",
            &thrown.message(),
        ]),
        Err(cancelled) => cancelled,
    };
    let response = Js::global("globalThis")
        .call_async("fetch", &[&request])
        .await
        .map_err(failed)?;
    let body = response
        .call_async("arrayBuffer", &[])
        .await
        .map_err(failed)?;
    let header = |name| response.get("headers").call_with("get", name).as_string();
    Ok(Response {
        status: response.get("status").as_f64().unwrap_or(0.0) as u16,
        content_type: header("content-type"),
        redirect: header(TOOL_REDIRECT_HEADER),
        retry_after: header("retry-after"),
        body: Uint8Array::new(&body).to_vec(),
    })
}

/// A call by the page's own code, which neither asks the user nor refreshes.
#[cfg(feature = "bindings")]
pub(crate) async fn call_directly(mut call: Call, entry: Js) -> reply::Reply {
    let request = prepare(&mut call, &entry)?;
    reply::from_answer(&send(request, &call).await?.answer())
}
