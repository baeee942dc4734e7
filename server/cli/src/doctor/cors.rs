//! What a client that runs in a browser needs, and what other sites must not get.

use reqwest::{Method, RequestBuilder};
use url::Url;

use super::challenge::BAD_TOKEN;
use super::http::{Answer, send};
use super::{Endpoint, Fault, Report, address};

/// An origin that no app has allowed. It is only ever the value of a header.
pub(super) const STRANGER: &str = "https://doctor.invalid";

const CLIENT_HEADERS: [&str; 5] = [
    "authorization",
    "content-type",
    "mcp-method",
    "mcp-name",
    "mcp-protocol-version",
];

pub(super) fn preflight(request: RequestBuilder, origin: &str, headers: &[&str]) -> RequestBuilder {
    request
        .header("origin", origin)
        .header("access-control-request-method", "POST")
        .header("access-control-request-headers", headers.join(","))
}

/// Two values, as when a proxy adds its own, let nobody in.
fn lets_in(answer: &Answer, origin: &str) -> bool {
    [origin, "*"].contains(&answer.header("access-control-allow-origin").as_str())
}

pub(super) fn warn_unless_open(answer: &Answer, report: &mut Report) {
    if !lets_in(answer, STRANGER) {
        report.warn(Fault::new(
            format!("{} has no usable CORS header, so clients that run in a browser cannot sign in.", answer.url),
            "Let the proxy pass OPTIONS and `Access-Control-Allow-Origin` on, and add none of its own.",
        ));
    }
}

pub(super) async fn allows_own_origin(endpoint: &Endpoint) -> Result<String, Fault> {
    let origin = address::origin(&endpoint.url);
    let answer = send(endpoint.initialize(None).header("origin", &origin)).await?;
    match answer.status.as_u16() {
        200 | 401 => Ok("The endpoint accepts the app's own origin.".into()),
        403 => Err(Fault::new(
            format!("APP_URL is wrong or unset: the endpoint refuses its own origin, {origin}."),
            format!("Set APP_URL to {origin}, with any path prefix."),
        )),
        _ => Err(answer.unexpected("a request from its own origin")),
    }
}

pub(super) async fn allows(endpoint: &Endpoint, origin: &Url) -> Result<String, Fault> {
    let origin = address::origin(origin);
    let request = endpoint.http.request(Method::OPTIONS, &endpoint.url);
    let answer = send(preflight(request, &origin, &CLIENT_HEADERS)).await?;
    if answer.status == 403 {
        return Err(Fault::new(
            format!("The endpoint refuses pages of {origin}."),
            format!("Add `.allow_origin(\"{origin}\")` to the app's `AgentsConfig`."),
        ));
    }
    let allowed = |name: &&str| answer.lists("access-control-allow-headers", name);
    if !answer.status.is_success()
        || !lets_in(&answer, &origin)
        || !CLIENT_HEADERS.iter().all(allowed)
    {
        return Err(Fault::new(
            format!(
                "The preflight from {origin} got {}, without the CORS headers that a client needs.",
                answer.summary()
            ),
            "Let the proxy pass OPTIONS to the app, and add no CORS headers of its own.",
        ));
    }
    let answer = send(
        endpoint
            .initialize(Some(BAD_TOKEN))
            .header("origin", &origin),
    )
    .await?;
    let exposed = answer.lists("access-control-expose-headers", "www-authenticate");
    if !lets_in(&answer, &origin) || !exposed {
        return Err(Fault::new(
            format!("Pages of {origin} cannot read the endpoint's challenge."),
            "Let the proxy pass the app's `Access-Control-*` headers on, with a 401 too.",
        ));
    }
    Ok(format!(
        "Pages of {origin} can call the endpoint and read its challenge."
    ))
}

pub(super) async fn refuses_strangers(endpoint: &Endpoint) -> Result<String, Fault> {
    let answer = send(endpoint.initialize(None).header("origin", STRANGER)).await?;
    match answer.status.as_u16() {
        403 => Ok("It refuses other sites' pages.".into()),
        200 | 401 => Err(Fault::new(
            "The endpoint serves a request from another site's page: a proxy drops or rewrites `Origin`.",
            "Pass `Origin` to the app unchanged, and name the sites that may call in `allow_origin`.",
        )),
        _ => Err(answer.unexpected("a request from another site")),
    }
}
