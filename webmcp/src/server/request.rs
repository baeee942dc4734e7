//! A call as a same-origin request.

use suprnova_webmcp_schema::wire::TOOL_CALL_HEADER;
use suprnova_webmcp_schema::{FieldErrors, Json, check_depth, fill_path, query_string};

use super::csrf::add_csrf_token;
use crate::js::Js;
use crate::registry::Call;
use crate::reply;

const JSON: &str = "application/json";

/// Refuses what would reach the route as something other than the agent gave. The route checks the rest.
fn check_arguments(input: &Js, in_query: bool) -> Result<(), Js> {
    check_depth(input).map_err(reply::invalid)?;
    let mut errors = FieldErrors::new();
    for (key, argument) in input.members() {
        if holds_inexact(&argument) {
            errors.push(
                &*key,
                "Holds a number that is too large for a browser to keep exact. Send it as a string.",
            );
        } else if in_query && argument.is_object() {
            errors.push(&*key, "Must be a string, a number or a boolean.");
        }
    }
    if errors.is_empty() {
        Ok(())
    } else {
        Err(reply::invalid(errors))
    }
}

fn holds_inexact(value: &Js) -> bool {
    // From 1e21 on a number is written with an exponent, so nothing takes it for an id.
    let is_float = |number: f64| number.is_finite() && number.abs() >= 1e21;
    (value.is_inexact() && !value.as_f64().is_some_and(is_float))
        || value.items().any(|item| holds_inexact(&item))
        || value.members().any(|(_, member)| holds_inexact(&member))
}

/// The `Request` for the route of the call's tool.
#[inline(never)]
pub(super) fn prepare(call: &mut Call) -> Result<Js, Js> {
    call.go_on()?;
    call.convert();
    let (entry, input) = (&call.tool.source, &call.input);
    let (method, template) = (
        entry.get("method").call("toUpperCase", ()),
        entry.get("path"),
    );
    let (in_query, rooted) = (method.matches("^(GET|HEAD)$"), template.matches("^/"));
    check_arguments(input, in_query)?;
    let path = fill_path(&template.into_text(), input).map_err(reply::invalid)?;
    // A `<base>` element would move a relative URL, and a leading `//` would name another host.
    let mut url = Js::global("location").get("origin").plus(path.as_str());

    let headers = Js::record()
        .with("accept", JSON)
        .with(TOOL_CALL_HEADER, &call.tool.name);
    add_csrf_token(&headers);
    let init = Js::record()
        .with("mode", "same-origin")
        .with("redirect", "manual")
        .with("signal", &call.signal);
    if in_query {
        url = url.plus("?").plus(query_string(input).as_str());
    } else {
        headers.set("content-type", JSON);
        init.set("body", input.stringify()?);
    }
    let request = Js::new(
        "Request",
        (url, init.with("method", &method).with("headers", headers)),
    );
    if !rooted || method.is_missing() || request.is_missing() {
        return Err("The page gives no valid method, path or CSRF token for this tool.".into());
    }
    Ok(request)
}
