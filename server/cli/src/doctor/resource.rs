//! The protected resource metadata (RFC 9728), which names the issuer.

use serde_json::Value;
use url::Url;

use super::challenge::Challenge;
use super::http::Answer;
use super::{Endpoint, Fault, Report, address, cors};

const WELL_KNOWN: &str = "/.well-known/oauth-protected-resource";

/// `None` for an app that offers no sign-in.
pub(super) async fn issuer(
    endpoint: &Endpoint,
    challenge: Option<&Challenge>,
    report: &mut Report,
) -> Result<Option<String>, Fault> {
    let path = address::path(&endpoint.url);
    let guesses = [format!("{WELL_KNOWN}{path}"), WELL_KNOWN.to_owned()];
    let guesses = guesses.map(|path| address::with_path(&endpoint.url, &path));
    let found = match challenge.and_then(|challenge| challenge.resource_metadata.as_deref()) {
        Some(named) => Some(fetch_named(endpoint, named).await?),
        None => first_document(endpoint, &guesses).await?,
    };
    let Some((answer, document)) = found else {
        report.note("The app names no authorization server, so clients need a fixed token for all but its public tools.");
        return Ok(None);
    };

    let resource = document["resource"].as_str().unwrap_or_default();
    let covers_endpoint = Url::parse(resource).is_ok_and(|resource| {
        resource.origin() == endpoint.url.origin()
            && format!("{path}/").starts_with(&format!("{}/", address::path(&resource)))
    });
    if !covers_endpoint {
        return Err(wrong_app_url(endpoint, resource));
    }
    let issuer = document["authorization_servers"][0]
        .as_str()
        .ok_or_else(|| {
            Fault::new(
                format!("{} names no authorization server.", answer.url),
                "Give the app an `oauth_server` or an `authorization_server`.",
            )
        })?;
    report.pass(format!(
        "{} names this endpoint, and the issuer {issuer}.",
        answer.url
    ));
    cors::warn_unless_open(&answer, report);

    // A client that has met no challenge yet looks at the host's root.
    if !guesses.contains(&answer.url) {
        let at_root = first_document(endpoint, &guesses).await;
        report.check(at_root);
    }
    Ok(Some(issuer.to_owned()))
}

async fn fetch_named(endpoint: &Endpoint, named: &str) -> Result<(Answer, Value), Fault> {
    let url = Url::parse(named).ok();
    let Some(url) = url.filter(|url| url.origin() == endpoint.url.origin()) else {
        return Err(wrong_app_url(endpoint, &named.replacen(WELL_KNOWN, "", 1)));
    };
    let found = first_document(endpoint, std::slice::from_ref(&url)).await;
    if let Ok(Some(found)) = found {
        return Ok(found);
    }
    // Under a wrong prefix, whatever answers is not the app.
    if url.path().replacen(WELL_KNOWN, "", 1) != endpoint.url.path() {
        return Err(wrong_app_url(endpoint, &named.replacen(WELL_KNOWN, "", 1)));
    }
    found?.ok_or_else(|| not_passed_on(&url))
}

/// The first of these addresses that has a document. Clients go on after a 4xx or a 502.
pub(super) async fn first_document(
    endpoint: &Endpoint,
    candidates: &[Url],
) -> Result<Option<(Answer, Value)>, Fault> {
    for url in candidates {
        let answer = endpoint.http.document(url).await?;
        let (status, document) = (answer.status, answer.json());
        if status.is_success() && document.is_object() {
            return Ok(Some((answer, document)));
        } else if status.is_success() || status.is_redirection() {
            return Err(Fault::new(
                format!(
                    "A fallback page swallows /.well-known: {url} answers {}, and clients stop there.",
                    answer.summary()
                ),
                "Pass /.well-known/ to the app ahead of any catch-all page or sign-in, and answer 404 where there is no document.",
            ));
        } else if status == 429 || (status.is_server_error() && status != 502) {
            return Err(answer.unexpected("GET"));
        }
    }
    Ok(None)
}

pub(super) fn not_passed_on(url: &Url) -> Fault {
    Fault::new(
        format!("There is no metadata at {url}."),
        "Make the proxy pass /.well-known/ to the app. Many refuse every path that starts with a dot.",
    )
}

fn wrong_app_url(endpoint: &Endpoint, claimed: &str) -> Fault {
    let url = endpoint.url.as_str();
    let app_url = match url.rsplit_once("/mcp") {
        Some((app_url, _)) if endpoint.url.path().contains("/mcp") => app_url.to_owned(),
        _ => address::origin(&endpoint.url),
    };
    Fault::new(
        format!(
            "APP_URL is wrong: the app was reached at {url}, but says that it is {claimed}. Clients refuse to sign in."
        ),
        format!("Set APP_URL={app_url}, or give clients the address that APP_URL names."),
    )
}
