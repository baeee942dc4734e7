//! Whether there is an MCP endpoint, on the older revisions and the newest.

use reqwest::Method;
use url::Url;

use super::challenge::Challenge;
use super::http::{Answer, send, unreachable};
use super::rpc::{LEGACY, MODERN};
use super::{Endpoint, Fault, Http, Report, address};

const HEADER_MISMATCH: i64 = -32020;

pub(super) async fn find(http: &Http, url: &Url, report: &mut Report) -> Result<Endpoint, Fault> {
    let mut first_miss = None;
    for url in address::endpoints(url) {
        let http = http.clone();
        let endpoint = Endpoint { http, url };
        let answer = send(endpoint.initialize(None)).await?;
        let message = answer.json();
        if let Some(name) = message["result"]["serverInfo"]["name"].as_str() {
            report.pass(format!(
                "{} answers on {LEGACY}, as \"{name}\".",
                answer.url
            ));
        } else if answer.status == 401
            && (message["jsonrpc"] == "2.0" || Challenge::of(&answer).is_some())
        {
            report.pass(format!("{} asks clients to sign in first.", answer.url));
        } else if message["jsonrpc"] == "2.0" {
            return Err(refused(&answer));
        } else {
            first_miss.get_or_insert_with(|| missing(&answer));
            continue;
        }
        if !address::is_secure(&endpoint.url) {
            report.warn(Fault::new(
                "The endpoint is on plain http, where clients will not sign in.",
                "Serve the app over https, and set APP_URL to that address.",
            ));
        }
        return Ok(endpoint);
    }
    Err(first_miss.expect("every address has a candidate"))
}

fn refused(answer: &Answer) -> Fault {
    if answer.status != 403 {
        return answer.unexpected("`initialize`");
    }
    Fault::new(
        format!(
            "{} refuses the host that it was reached under: {}.",
            answer.url,
            answer.summary()
        ),
        format!(
            "Set APP_URL to {}, with any path prefix. If the proxy sends a `Host` of its own, name that in `allow_host`.",
            address::origin(&answer.url)
        ),
    )
}

fn missing(answer: &Answer) -> Fault {
    let mut fault = answer.unexpected("`initialize`");
    match answer.status.as_u16() {
        200..300 | 404 | 405 => {
            fault.what += " That is no MCP endpoint.";
            fault.fix = "Give the endpoint's whole URL. Check that the app calls `.agents(..)`, and that the proxy passes this path to it.".into();
        }
        401 | 403 => {
            fault.fix = "Let this path past the proxy's login or firewall. The endpoint checks tokens itself.".into();
        }
        _ => {}
    }
    fault
}

pub(super) async fn newest_revision(
    endpoint: &Endpoint,
    token: Option<&str>,
) -> Result<String, Fault> {
    let answer = send(endpoint.discover(token)).await?;
    let message = answer.json();
    if message["result"]["supportedVersions"].is_array() {
        Ok(format!("It answers on {MODERN}."))
    } else if answer.status == 401 {
        Ok(format!("It asks clients on {MODERN} to sign in."))
    } else if message["error"]["code"] == HEADER_MISMATCH {
        Err(Fault::new(
            format!(
                "A proxy drops or changes the `Mcp-*` headers, which {MODERN} requires: {}.",
                answer.summary()
            ),
            "Make it pass on MCP-Protocol-Version, Mcp-Method, Mcp-Name and Mcp-Param-*.",
        ))
    } else {
        Err(answer.unexpected("`server/discover`"))
    }
}

/// Some clients take a 200 here for the resource metadata, and others for an event stream.
pub(super) async fn refuses_get(endpoint: &Endpoint) -> Result<String, Fault> {
    let request = endpoint.http.request(Method::GET, &endpoint.url);
    let status = request.send().await.map_err(unreachable)?.status();
    if status.is_client_error() {
        return Ok(format!("It answers GET with {status}."));
    }
    Err(Fault::new(
        format!(
            "GET {} answers {status}, where clients expect 405.",
            endpoint.url
        ),
        "Pass GET on this path to the app, and not to a fallback page.",
    ))
}
