//! Why a request failed.

use std::collections::BTreeMap;
use std::fmt;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use suprnova_agents::Refusal;

pub(crate) type Result<T, E = AppError> = std::result::Result<T, E>;

/// A failure. Its answer is JSON, which agents read; `web/answers.rs` makes it a page for people.
#[derive(Clone, Debug)]
pub struct AppError {
    pub(crate) status: StatusCode,
    pub(crate) message: String,
    field: Option<&'static str>,
}

impl AppError {
    pub(crate) fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self {
            status,
            message: message.into(),
            field: None,
        }
    }

    pub(crate) fn invalid(field: &'static str, message: impl Into<String>) -> Self {
        Self {
            field: Some(field),
            ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
        }
    }

    /// The cause goes to the log alone.
    pub(crate) fn internal(cause: impl fmt::Display) -> Self {
        tracing::error!(cause = ?cause.to_string(), "a request failed");
        let message = "Something went wrong on our side. Try again.";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    /// The database is away or busy. The cause goes to the log alone.
    pub(crate) fn unavailable(cause: impl fmt::Display) -> Self {
        tracing::error!(cause = ?cause.to_string(), "a request could not be served");
        let message = "The service is unavailable for now. Try again.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    /// The message under its field's name, or under `form` if it belongs to no field.
    pub(crate) fn by_field(&self) -> BTreeMap<String, String> {
        BTreeMap::from([(self.field.unwrap_or("form").into(), self.message.clone())])
    }
}

impl IntoResponse for AppError {
    fn into_response(self) -> Response {
        let body = match self.field {
            Some(field) => {
                json!({ "message": format!("{field}: {self}"), "errors": { field: [self.message] } })
            }
            None => json!({ "message": self.message }),
        };
        (self.status, axum::Extension(self), Json(body)).into_response()
    }
}

impl fmt::Display for AppError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for AppError {}

impl From<Refusal> for AppError {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.status(), refusal.message())
    }
}

macro_rules! errors {
    ($kind:ident: $($cause:ty),*) => {$(
        impl From<$cause> for AppError {
            fn from(cause: $cause) -> Self {
                Self::$kind(cause)
            }
        }
    )*};
}

errors!(internal: askama::Error, serde_json::Error);
errors!(
    unavailable: axum_login::Error<crate::accounts::Users>,
    sqlx::Error,
    tower_sessions::session::Error
);
