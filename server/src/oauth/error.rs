use std::borrow::Cow;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::db::DatabaseError;
use crate::host::HostError;
use crate::refusal::Refusal;

type Text = Cow<'static, str>;

/// An error as RFC 6749 §5.2 words it. The description never quotes the request, which keeps it
/// within that section's alphabet and keeps secrets out of it.
#[derive(Debug)]
pub(crate) struct OAuthError {
    pub(crate) status: StatusCode,
    pub(crate) code: &'static str,
    pub(crate) description: Text,
    pub(crate) retry_after: Option<u64>,
}

impl OAuthError {
    /// Answers 400.
    pub(crate) fn new(code: &'static str, description: impl Into<Text>) -> Self {
        Self {
            status: StatusCode::BAD_REQUEST,
            code,
            description: description.into(),
            retry_after: None,
        }
    }

    pub(crate) fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub(crate) fn invalid_request(description: impl Into<Text>) -> Self {
        Self::new("invalid_request", description)
    }

    pub(crate) fn invalid_grant(description: impl Into<Text>) -> Self {
        Self::new("invalid_grant", description)
    }

    pub(crate) fn invalid_client(description: impl Into<Text>) -> Self {
        Self::new("invalid_client", description).with_status(StatusCode::UNAUTHORIZED)
    }

    /// Whether the same request may succeed later.
    pub(crate) fn is_temporary(&self) -> bool {
        self.retry_after.is_some()
    }
}

impl From<Refusal> for OAuthError {
    fn from(refusal: Refusal) -> Self {
        Self {
            status: refusal.status(),
            code: match refusal.status() {
                StatusCode::TOO_MANY_REQUESTS => "rate_limited",
                StatusCode::SERVICE_UNAVAILABLE => "temporarily_unavailable",
                status if status.is_client_error() => "invalid_request",
                _ => "server_error",
            },
            description: refusal.message().to_owned().into(),
            retry_after: refusal.retry_after(),
        }
    }
}

impl From<DatabaseError> for OAuthError {
    fn from(error: DatabaseError) -> Self {
        Refusal::from(error).into()
    }
}

impl From<HostError> for OAuthError {
    fn from(error: HostError) -> Self {
        Refusal::from(error).into()
    }
}

impl IntoResponse for OAuthError {
    fn into_response(self) -> Response {
        let retry_after = self.retry_after.map(|s| [(header::RETRY_AFTER, s)]);
        let body = json!({ "error": self.code, "error_description": self.description });
        (self.status, retry_after, Json(body)).into_response()
    }
}
