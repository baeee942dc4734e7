use std::error::Error;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use async_trait::async_trait;
use axum::http::{Request, Response};
use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use reqwest::redirect::Policy;
use reqwest::{Body, Client};
use tokio::sync::{OnceCell, Semaphore};

use super::fetcher::TIMEOUT;
use super::guard::{self, Lookup, Resolver};
use super::{FetchError, Fetcher};
use crate::public_url::is_loopback_host;

const USER_AGENT: &str = concat!("suprnova-agents/", env!("CARGO_PKG_VERSION"));
const MAX_GUARDED_REQUESTS: usize = 64;

/// Fetches over the network, with the system's root certificates. It follows no redirect, and
/// gives up after four seconds.
pub struct HttpFetcher {
    /// The turns that guarded requests wait for. `None` in the plain form.
    guard: Option<Semaphore>,
    lookup: Lookup,
    // Built on first use, since loading the root certificates would slow every boot.
    direct: OnceCell<Client>,
    proxied: OnceCell<Client>,
}

impl HttpFetcher {
    /// For URLs that strangers choose: HTTPS to public addresses only, and never through a proxy,
    /// which would dial an address that was not checked.
    pub fn guarded() -> Self {
        Self {
            guard: Some(Semaphore::new(MAX_GUARDED_REQUESTS)),
            ..Self::plain()
        }
    }

    /// For URLs that the app configures: any address, through `HTTPS_PROXY` if that is set and
    /// the host is not loopback.
    pub fn plain() -> Self {
        Self {
            guard: None,
            lookup: Arc::new(guard::system_lookup),
            direct: OnceCell::new(),
            proxied: OnceCell::new(),
        }
    }

    /// Finds hosts' addresses with `lookup`, which may block, instead of the system's resolver.
    /// The guard checks what it answers.
    #[must_use]
    pub fn resolve_with(
        mut self,
        lookup: impl Fn(&str) -> io::Result<Vec<IpAddr>> + Send + Sync + 'static,
    ) -> Self {
        self.lookup = Arc::new(lookup);
        self
    }

    async fn client(&self, host: &str) -> reqwest::Result<&Client> {
        let guarded = self.guard.is_some();
        let direct = guarded || is_loopback_host(host);
        let build = || async {
            let mut builder = Client::builder()
                .tls_backend_rustls()
                .user_agent(USER_AGENT)
                .redirect(Policy::none())
                .timeout(TIMEOUT)
                .dns_resolver(Resolver::new(self.lookup.clone(), guarded));
            if direct {
                builder = builder.no_proxy();
            }
            if guarded {
                // Strangers choose the hosts, so idle connections would have no bound.
                builder = builder.pool_max_idle_per_host(0);
            }
            builder.build()
        };
        let cell = if direct { &self.direct } else { &self.proxied };
        cell.get_or_try_init(build).await
    }
}

#[async_trait]
impl Fetcher for HttpFetcher {
    async fn fetch(
        &self,
        request: Request<Bytes>,
        max_bytes: usize,
    ) -> Result<Response<Bytes>, FetchError> {
        let mut _turn = None;
        if let Some(turns) = &self.guard {
            guard::check_url(request.uri())?;
            _turn = turns.acquire().await.ok();
        }
        let request = reqwest::Request::try_from(request).map_err(|error| failure(&error))?;
        let exchange = async {
            let client = self.client(request.url().host_str().unwrap_or_default());
            client.await?.execute(request).await
        };
        let response = exchange
            .await
            .map_err(|error| failure(&error.without_url()))?;
        let (parts, body) = Response::<Body>::from(response).into_parts();
        let body = Limited::new(body, max_bytes).collect().await;
        let body = body.map_err(|error| failure(error.as_ref()))?;
        Ok(Response::from_parts(parts, body.to_bytes()))
    }
}

/// reqwest's own message is general; what happened is in the errors that it wraps.
fn failure(error: &(dyn Error + 'static)) -> FetchError {
    let mut causes = Vec::new();
    for cause in std::iter::successors(Some(error), |&cause| cause.source()) {
        if let Some(refusal) = cause.downcast_ref::<FetchError>() {
            return refusal.clone();
        }
        if cause.is::<LengthLimitError>() {
            return FetchError::TooLarge;
        }
        causes.push(cause.to_string());
    }
    FetchError::Unreachable(causes.join(": "))
}
