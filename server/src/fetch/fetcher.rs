use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use axum::http::{Request, Response, header};
use bytes::Bytes;
use futures_util::FutureExt;

/// Under the default `resolver_timeout`, so that the log names the host that hung.
pub(super) const TIMEOUT: Duration = Duration::from_secs(4);

pub(super) const INVALID_URL: FetchError = FetchError::Forbidden("the URL is not valid");

/// Sends this library's outbound requests. [`HttpFetcher`](crate::HttpFetcher) is the default.
///
/// Replace it to go through an egress proxy, or to answer from memory in a test.
#[async_trait]
pub trait Fetcher: Send + Sync + 'static {
    /// The answer to `request`, whatever its status. Follow no redirect, and stop reading a body
    /// that passes `max_bytes`.
    async fn fetch(
        &self,
        request: Request<Bytes>,
        max_bytes: usize,
    ) -> Result<Response<Bytes>, FetchError>;
}

#[async_trait]
impl<T: Fetcher + ?Sized> Fetcher for Arc<T> {
    async fn fetch(
        &self,
        request: Request<Bytes>,
        max_bytes: usize,
    ) -> Result<Response<Bytes>, FetchError> {
        T::fetch(self, request, max_bytes).await
    }
}

/// Why a request got no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FetchError {
    /// The URL or its address is not allowed, so nothing was dialled.
    Forbidden(&'static str),
    /// The body is over the limit.
    TooLarge,
    /// The host could not be reached, or did not answer in time.
    Unreachable(String),
}

impl fmt::Display for FetchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forbidden(reason) => f.write_str(reason),
            Self::TooLarge => f.write_str("the answer is too large"),
            Self::Unreachable(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for FetchError {}

/// Asks for a JSON document.
pub(crate) async fn get(
    fetcher: &dyn Fetcher,
    url: &str,
    max_bytes: usize,
) -> Result<Response<Bytes>, FetchError> {
    let request = Request::get(url)
        .header(header::ACCEPT, "application/json")
        .body(Bytes::new())
        .map_err(|_| INVALID_URL)?;
    send(fetcher, request, max_bytes).await
}

/// Holds any fetcher, the app's own too, to the limits of size and time.
pub(crate) async fn send(
    fetcher: &dyn Fetcher,
    request: Request<Bytes>,
    max_bytes: usize,
) -> Result<Response<Bytes>, FetchError> {
    let fetch = AssertUnwindSafe(fetcher.fetch(request, max_bytes)).catch_unwind();
    let response = tokio::time::timeout(TIMEOUT, fetch)
        .await
        .map_err(|_| FetchError::Unreachable(format!("no answer within {TIMEOUT:?}")))?
        .map_err(|_| FetchError::Unreachable("the fetcher panicked".to_owned()))??;
    if response.body().len() > max_bytes {
        return Err(FetchError::TooLarge);
    }
    Ok(response)
}
