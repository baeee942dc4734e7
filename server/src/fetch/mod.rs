//! Outbound HTTP, bounded in size and time.

mod configured_url;
mod fetcher;
mod freshness;
mod guard;
mod http_fetcher;
mod special_use;

pub(crate) use configured_url::check_configured_url;
pub(crate) use fetcher::get;
#[cfg(feature = "outside-issuer")]
pub(crate) use fetcher::send;
pub use fetcher::{FetchError, Fetcher};
pub(crate) use freshness::freshness;
pub use http_fetcher::HttpFetcher;
