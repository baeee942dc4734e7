//! The authorization server's metadata (RFC 8414), and the routes that it names.

use reqwest::Method;
use serde_json::Value;
use url::Url;

use super::http::send;
use super::resource::{first_document, not_passed_on};
use super::{Endpoint, Fault, Report, address, cors};

const OPENID: &str = "/.well-known/openid-configuration";

pub(super) async fn check(
    endpoint: &Endpoint,
    issuer: &str,
    report: &mut Report,
) -> Result<(), Fault> {
    let url = usable_url(&endpoint.url, issuer).ok_or_else(|| {
        Fault::new(
            format!("Clients cannot use the issuer {issuer}: it must be on https, and reachable from their machine."),
            "Set APP_URL, or the outside issuer, to its public https address.",
        )
    })?;
    let path = address::path(&url);
    let mut candidates = vec![
        format!("/.well-known/oauth-authorization-server{path}"),
        format!("{OPENID}{path}"),
        format!("{path}{OPENID}"),
    ];
    candidates.dedup();
    let candidates: Vec<_> = candidates
        .iter()
        .map(|path| address::with_path(&url, path))
        .collect();
    let found = first_document(endpoint, &candidates).await?;
    let (answer, document) = found.ok_or_else(|| not_passed_on(&candidates[0]))?;

    if document["issuer"] != issuer {
        return Err(Fault::new(
            format!(
                "{} is for the issuer {}, but the app names \"{issuer}\".",
                answer.url, document["issuer"]
            ),
            "Make the two the same text, trailing slash included. Every node needs the same APP_URL.",
        ));
    }
    let missing = missing_members(&document, answer.url.path().contains(OPENID));
    if !missing.is_empty() {
        return Err(Fault::new(
            format!("{} lacks {}.", answer.url, missing.join(", ")),
            "Turn on the authorization code flow with PKCE at the issuer, and publish these members.",
        ));
    }
    report.pass(format!(
        "{} agrees on the issuer, and offers PKCE.",
        answer.url
    ));
    cors::warn_unless_open(&answer, report);
    if !document["registration_endpoint"].is_string()
        && document["client_id_metadata_document_supported"] != true
    {
        report.warn(Fault::new(
            "The issuer takes neither client metadata documents nor dynamic registration.",
            "Turn one of them on, or register each client by hand.",
        ));
    }
    check_routes(endpoint, &url, &document, report).await
}

/// Only a server on this machine may send the doctor to another port of this machine.
fn usable_url(endpoint: &Url, text: &str) -> Option<Url> {
    let url = Url::parse(text).ok().filter(address::is_secure)?;
    (address::is_loopback(endpoint) || !address::is_loopback(&url)).then_some(url)
}

fn missing_members(document: &Value, is_openid: bool) -> Vec<String> {
    let mut required = vec!["authorization_endpoint", "token_endpoint"];
    if is_openid {
        required.extend([
            "jwks_uri",
            "subject_types_supported",
            "id_token_signing_alg_values_supported",
        ]);
    }
    let absent = required.into_iter().filter(|name| document[name].is_null());
    let mut missing: Vec<_> = absent.map(|name| format!("`{name}`")).collect();
    for (list, item) in [
        ("response_types_supported", "code"),
        ("code_challenge_methods_supported", "S256"),
    ] {
        if !document[list]
            .as_array()
            .is_some_and(|list| list.contains(&item.into()))
        {
            missing.push(format!("\"{item}\" in `{list}`"));
        }
    }
    missing
}

/// Sends only preflights, so it registers no client and starts no sign-in.
async fn check_routes(
    endpoint: &Endpoint,
    issuer: &Url,
    document: &Value,
    report: &mut Report,
) -> Result<(), Fault> {
    for name in [
        "authorization_endpoint",
        "token_endpoint",
        "registration_endpoint",
    ] {
        let Some(text) = document[name].as_str() else {
            continue;
        };
        let url = usable_url(&endpoint.url, text).ok_or_else(|| {
            Fault::new(
                format!("Clients cannot use the `{name}` {text}."),
                "Publish its public https address.",
            )
        })?;
        if name == "authorization_endpoint" || url.origin() != issuer.origin() {
            continue;
        }
        let request = endpoint.http.request(Method::OPTIONS, &url);
        let answer = send(cors::preflight(request, cors::STRANGER, &["content-type"])).await?;
        if answer.status == 404 && url.origin() == endpoint.url.origin() {
            report.fault(answer.unexpected("a preflight"));
        } else {
            cors::warn_unless_open(&answer, report);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_app_cannot_name_an_issuer_on_this_machine_or_on_plain_http() {
        let usable = |app: &str, issuer| usable_url(&app.parse().unwrap(), issuer).is_some();
        assert!(usable("https://app.example", "https://id.example"));
        assert!(usable("http://localhost:3000", "http://localhost:8080"));
        assert!(!usable("https://app.example", "https://localhost:8080"));
        assert!(!usable("https://app.example", "http://id.example"));
    }
}
