//! How far a long call has come.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use tokio::sync::mpsc;

use super::Visit;

/// Reports progress to an MCP client that asked for it, and does nothing otherwise.
///
/// A report never waits. It is dropped if it is not above the last one, or if the client has
/// fallen 64 reports behind.
#[derive(Clone, Debug)]
pub struct Progress(Option<mpsc::Sender<Report>>);

#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) done: f64,
    pub(crate) total: Option<f64>,
    pub(crate) message: Option<String>,
}

impl Report {
    pub(crate) fn channel() -> (mpsc::Sender<Self>, mpsc::Receiver<Self>) {
        mpsc::channel(64)
    }
}

impl Progress {
    /// Says that `done` of `total` is done.
    pub fn report(&self, done: impl Into<f64>, total: impl Into<f64>) {
        self.send(done.into(), Some(total.into()), None);
    }

    /// Says what is happening, with the total if it is known.
    pub fn describe(&self, done: impl Into<f64>, total: Option<f64>, message: impl Into<String>) {
        self.send(done.into(), total, Some(message.into()));
    }

    fn send(&self, done: f64, total: Option<f64>, message: Option<String>) {
        if let Some(sender) = self.0.as_ref().filter(|_| done.is_finite()) {
            let total = total.filter(|total| total.is_finite());
            _ = sender.try_send(Report {
                done,
                total,
                message,
            });
        }
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Progress {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let visit = parts.extensions.get::<Arc<Visit>>();
        Ok(Self(
            visit.and_then(|visit| visit.call.as_ref()?.progress.clone()),
        ))
    }
}
