//! A request that this library turns away.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::host::HostError;

/// Why a request was refused. As a response it is `{"message": …}` under its status.
#[derive(Clone, Debug)]
pub struct Refusal {
    status: StatusCode,
    message: Cow<'static, str>,
    retry_after: Option<u64>,
}

impl Refusal {
    #[cold]
    pub(crate) fn new(status: StatusCode, message: impl Into<Cow<'static, str>>) -> Self {
        Self {
            status,
            message: message.into(),
            retry_after: None,
        }
    }

    pub(crate) fn over_budget(wait: Duration) -> Self {
        let seconds = (wait.as_secs() + u64::from(wait.subsec_nanos() > 0)).max(1);
        let message = format!("Too many requests. Try again in {seconds} s.");
        Self {
            retry_after: Some(seconds),
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, message)
        }
    }

    /// A store failed. The cause is logged, and the client learns only which part it was.
    pub(crate) fn unavailable(part: &str, cause: impl fmt::Display) -> Self {
        tracing::error!(cause = ?cause.to_string(), "{part} is unavailable");
        let message = format!("The request was not run, because {part} is unavailable. Try again.");
        Self {
            retry_after: Some(1),
            ..Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
        }
    }

    /// The app is put together wrongly; `fix` says what to write instead.
    pub(crate) fn miswired(fix: impl Into<Cow<'static, str>>) -> Self {
        let refusal = Self::new(StatusCode::INTERNAL_SERVER_ERROR, fix);
        tracing::error!("{refusal}");
        refusal
    }

    /// The HTTP status.
    pub fn status(&self) -> StatusCode {
        self.status
    }

    /// The sentence that the client reads.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The seconds after which the request may succeed.
    pub fn retry_after(&self) -> Option<u64> {
        self.retry_after
    }
}

impl From<HostError> for Refusal {
    fn from(error: HostError) -> Self {
        Self::unavailable("the app's user store", error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let retry_after = self.retry_after.map(|s| [(header::RETRY_AFTER, s)]);
        let body = Json(serde_json::json!({ "message": self.message }));
        (self.status, retry_after, body).into_response()
    }
}
