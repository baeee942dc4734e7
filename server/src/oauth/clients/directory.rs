//! From a client id to a client.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use super::assertion::PublishedKeys;
use super::metadata::{ClientMetadata, Source};
use super::pinned::OAuthClient;
use crate::budget::Budget;
use crate::fetch::Fetcher;
use crate::limit::CallLimit;
use crate::oauth::error::OAuthError;
use crate::oauth::redirect_uri::Destination;
use crate::oauth::server::AuthorizationServer;
use crate::site::Site;

/// Outbound requests that one address can cause.
const FETCH_LIMIT: CallLimit = CallLimit::per_minute(60);

pub(crate) struct Client {
    pub(crate) id: String,
    pub(crate) metadata: ClientMetadata,
    pub(super) source: Source,
    pub(super) secret_digest: Option<String>,
}

impl Client {
    /// Whether the app stands behind the metadata. A document proves its host, but not its name.
    pub(crate) fn is_verified(&self) -> bool {
        self.source == Source::Code
    }

    /// The host to show beside the name. A `client_uri` proves nothing, so it is never used.
    pub(crate) fn host(&self, redirect_uri: &str) -> String {
        let url = if is_url(&self.id) {
            &self.id
        } else {
            redirect_uri
        };
        Destination::of(url).host
    }
}

pub(crate) struct Clients {
    pinned: HashMap<String, Arc<Client>>,
    pub(crate) redirect_schemes: Vec<String>,
    pub(super) fetcher: Arc<dyn Fetcher>,
    pub(super) fetches: Budget,
    pub(super) keys: PublishedKeys,
}

impl Clients {
    pub(crate) fn new(
        site: &Site,
        in_code: Vec<OAuthClient>,
        redirect_schemes: Vec<String>,
        fetcher: Arc<dyn Fetcher>,
    ) -> Result<Self, String> {
        let mut pinned = HashMap::new();
        for client in in_code {
            let client = client.check(&redirect_schemes)?;
            if let Some(twin) = pinned.insert(client.id.clone(), Arc::new(client)) {
                return Err(format!("the client {:?} is registered twice.", twin.id));
            }
        }
        Ok(Self {
            pinned,
            redirect_schemes,
            fetcher,
            fetches: site.budget("oauth-fetch", FETCH_LIMIT),
            keys: PublishedKeys::default(),
        })
    }
}

/// Who is told if a client cannot be found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::oauth) enum Asker {
    Person,
    /// It may hold tokens, even when the copy of its document is gone.
    Client,
}

impl AuthorizationServer {
    /// `address` pays for any fetch.
    pub(in crate::oauth) async fn client(
        &self,
        id: &str,
        address: Option<IpAddr>,
        asker: Asker,
    ) -> Result<Arc<Client>, OAuthError> {
        if let Some(client) = self.clients.pinned.get(id) {
            return Ok(client.clone());
        }
        let (source, stored) = if is_url(id) {
            (
                Source::Document,
                self.client_document(id, address, asker).await?,
            )
        } else {
            let unknown = || OAuthError::invalid_client("The client is not registered here.");
            (
                Source::Registered,
                self.stored_client(id).await?.ok_or_else(unknown)?,
            )
        };
        Ok(Arc::new(Client {
            id: id.to_owned(),
            metadata: stored.metadata,
            source,
            secret_digest: stored.secret_digest,
        }))
    }
}

fn is_url(id: &str) -> bool {
    id.starts_with("https://")
}
