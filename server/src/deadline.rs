//! A time limit for the hot path.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;

/// `work`'s output, or `None` after `limit`. Work that is done at once costs no timer.
pub(crate) async fn within<F: Future + Unpin>(limit: Duration, mut work: F) -> Option<F::Output> {
    match poll_fn(|cx| Poll::Ready(Pin::new(&mut work).poll(cx))).await {
        Poll::Ready(output) => Some(output),
        Poll::Pending => Box::pin(tokio::time::timeout(limit, work)).await.ok(),
    }
}
