//! What keeps a URL that a stranger chose from reaching the app's own network.

use std::io;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;

use axum::http::Uri;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use tokio::sync::Semaphore;
use url::Url;

use super::FetchError;
use super::fetcher::INVALID_URL;
use super::special_use::is_special_use;
use crate::public_url::host_address;

const NOT_PUBLIC: FetchError = FetchError::Forbidden("the host's address is not a public one");

/// A look-up cannot be cancelled, so slow name servers could otherwise take every blocking thread.
const MAX_LOOKUPS: usize = 64;

pub(super) type Lookup = Arc<dyn Fn(&str) -> io::Result<Vec<IpAddr>> + Send + Sync>;

pub(super) fn system_lookup(host: &str) -> io::Result<Vec<IpAddr>> {
    Ok((host, 0).to_socket_addrs()?.map(|at| at.ip()).collect())
}

pub(super) fn check_url(uri: &Uri) -> Result<(), FetchError> {
    // Parsed as the client will parse it.
    let url = Url::parse(&uri.to_string()).map_err(|_| INVALID_URL)?;
    if url.scheme() != "https" {
        return Err(FetchError::Forbidden("the URL is not https"));
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err(FetchError::Forbidden("the URL holds credentials"));
    }
    // An address in the URL is dialled without a look-up. `Url` has already turned forms such as
    // `0x7f.1` into dotted ones.
    match url.host_str().and_then(host_address) {
        Some(address) if is_special_use(address) => Err(NOT_PUBLIC),
        _ => Ok(()),
    }
}

/// The client dials the very addresses that were checked, so a name cannot change in between.
pub(super) struct Resolver {
    lookup: Lookup,
    public_only: bool,
    running: Arc<Semaphore>,
}

impl Resolver {
    pub(super) fn new(lookup: Lookup, public_only: bool) -> Self {
        Self {
            lookup,
            public_only,
            running: Arc::new(Semaphore::new(MAX_LOOKUPS)),
        }
    }
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let (lookup, running) = (self.lookup.clone(), self.running.clone());
        let public_only = self.public_only;
        Box::pin(async move {
            let turn = running.acquire_owned().await?;
            let addresses = tokio::task::spawn_blocking(move || {
                let _turn = turn;
                lookup(name.as_str())
            })
            .await??;
            if public_only && addresses.iter().copied().any(is_special_use) {
                return Err(NOT_PUBLIC.into());
            }
            let sockets = addresses.into_iter().map(|ip| SocketAddr::new(ip, 0));
            Ok(Box::new(sockets) as Addrs)
        })
    }
}
