use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::http::{Request, Response};
use suprnova_agents::{FetchError, Fetcher, async_trait};

/// Other sites, answered from memory. Clones share their pages.
#[derive(Clone, Default)]
pub(crate) struct FakeWeb(Arc<Mutex<Pages>>);

#[derive(Default)]
struct Pages {
    /// `None` for a URL that never answers.
    by_url: HashMap<String, Option<Response<Bytes>>>,
    requests: usize,
}

impl FakeWeb {
    pub(crate) fn serve(&self, url: &str, status: u16, body: impl ToString) {
        let response = Response::builder().status(status);
        self.put(url, Some(response.body(body.to_string().into()).unwrap()));
    }

    pub(crate) fn hang(&self, url: &str) {
        self.put(url, None);
    }

    pub(crate) fn requests(&self) -> usize {
        self.0.lock().unwrap().requests
    }

    fn put(&self, url: &str, page: Option<Response<Bytes>>) {
        self.0.lock().unwrap().by_url.insert(url.to_owned(), page);
    }
}

#[async_trait]
impl Fetcher for FakeWeb {
    async fn fetch(
        &self,
        request: Request<Bytes>,
        _: usize,
    ) -> Result<Response<Bytes>, FetchError> {
        let page = {
            let mut pages = self.0.lock().unwrap();
            pages.requests += 1;
            pages.by_url.get(&request.uri().to_string()).cloned()
        };
        // Other requests get their turn meanwhile, as they would over a network.
        tokio::task::yield_now().await;
        match page {
            Some(Some(response)) => Ok(response),
            Some(None) => std::future::pending().await,
            None => Err(FetchError::Unreachable("no such host".to_owned())),
        }
    }
}
