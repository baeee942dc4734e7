//! Client ID metadata documents: the client's id is the https URL of its metadata.

use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::time::Duration;

use axum::http::{StatusCode, Uri};

use super::directory::Asker;
use super::metadata::{ClientMetadata, Source, invalid};
use super::stored::StoredClient;
use crate::budget::Subject;
use crate::fetch::{self, FetchError};
use crate::oauth::error::OAuthError;
use crate::oauth::redirect_uri::plain_url;
use crate::oauth::request::MAX_BYTES;
use crate::oauth::server::AuthorizationServer;
use crate::refusal::Refusal;

const FRESHNESS: RangeInclusive<Duration> = Duration::from_secs(60)..=Duration::from_secs(86_400);
/// How long after its fetch a copy stands in for a host that is down or turns us away.
const LAST_GOOD_COPY_MS: i64 = 7 * 86_400_000;

enum Failure {
    /// The client's owner withdrew or broke the document.
    Ended(String),
    Unreachable(String),
}

impl AuthorizationServer {
    pub(super) async fn client_document(
        &self,
        url: &str,
        address: Option<IpAddr>,
        asker: Asker,
    ) -> Result<StoredClient, OAuthError> {
        check_url(url).map_err(|why| OAuthError::invalid_client(format!("client_id {why}.")))?;
        let stored = self.stored_client(url).await?;
        let was_known = stored.is_some();
        let copy = match stored.filter(|copy| self.now() - copy.stored_at < LAST_GOOD_COPY_MS) {
            Some(copy) if copy.fresh_until > Some(self.now()) => return Ok(copy),
            copy => copy,
        };
        let budget = self.clients.fetches.spend(Subject::address(address)).await;
        if let Err(refusal) = budget {
            // Whoever shares an address with a known client must not be able to lock it out.
            return copy.ok_or(refusal.into());
        }
        let why = match (self.fetch_document(url).await, copy) {
            (Ok(client), _) => {
                self.store_client(url, &client).await?;
                return Ok(client);
            }
            (Err(Failure::Unreachable(why)), Some(copy)) => {
                tracing::warn!(client = url, why, "a client's last good document is in use");
                let retry_at = self.site.clock.after(*FRESHNESS.start());
                self.postpone_fetch(url, retry_at).await?;
                return Ok(copy);
            }
            // `invalid_client` would make a connected client throw its tokens away.
            (Err(Failure::Unreachable(why)), None) if was_known || asker == Asker::Client => {
                return Err(Refusal::unavailable("the client's metadata document", why).into());
            }
            (Err(Failure::Ended(why)), _) if was_known => {
                self.forget_client(url).await?;
                why
            }
            (Err(Failure::Ended(why) | Failure::Unreachable(why)), _) => why,
        };
        Err(OAuthError::invalid_client(format!(
            "The client's metadata document cannot be used. {why}"
        )))
    }

    async fn fetch_document(&self, url: &str) -> Result<StoredClient, Failure> {
        let answer = match fetch::get(self.clients.fetcher.as_ref(), url, MAX_BYTES).await {
            Ok(answer) => answer,
            Err(FetchError::TooLarge) => {
                return Err(Failure::Ended("It is larger than 16 KiB.".into()));
            }
            // The details would tell a stranger which names resolve inside the app's network.
            Err(error) => {
                tracing::info!(client = url, %error, "a client's document was not fetched");
                let why = "Its host is not a public one, or did not answer.";
                return Err(Failure::Unreachable(why.into()));
            }
        };
        let answered = || format!("Its host answered {}.", answer.status().as_u16());
        match answer.status() {
            StatusCode::OK => {}
            StatusCode::NOT_FOUND | StatusCode::GONE => return Err(Failure::Ended(answered())),
            _ => return Err(Failure::Unreachable(answered())),
        }
        let metadata = read_document(url, answer.body(), &self.clients.redirect_schemes)
            .map_err(|error| Failure::Ended(error.description.into()))?;
        let freshness = fetch::freshness(answer.headers(), FRESHNESS);
        Ok(StoredClient {
            metadata,
            secret_digest: None,
            stored_at: self.now(),
            fresh_until: Some(self.site.clock.after(freshness)),
        })
    }
}

fn check_url(id: &str) -> Result<(), &'static str> {
    if plain_url(id)?.path() == "/" {
        return Err("is a URL with no path");
    }
    if id.parse::<Uri>().is_err() {
        return Err("is a URL that cannot be fetched");
    }
    let path = id.split('?').next().unwrap_or(id);
    let path = path.to_ascii_lowercase().replace("%2e", ".");
    match path.split('/').any(|segment| matches!(segment, "." | "..")) {
        true => Err("has a . or .. segment"),
        false => Ok(()),
    }
}

fn read_document(url: &str, body: &[u8], schemes: &[String]) -> Result<ClientMetadata, OAuthError> {
    let document = ClientMetadata::json(body)?;
    if document["client_id"] != url {
        return Err(invalid("Its client_id is not its own URL."));
    }
    let metadata = ClientMetadata::read(&document, Source::Document, schemes)?;
    if metadata.token_endpoint_auth_method.needs_secret() || !document["client_secret"].is_null() {
        return Err(invalid("It is public, so it cannot use a client secret."));
    }
    Ok(metadata)
}
