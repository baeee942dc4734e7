//! Why a mount, an action or a render did not succeed.

use std::error::Error;
use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use suprnova_webmcp_schema::FieldErrors;

use crate::refusal::Refusal;
use crate::tool::InvalidInput;

#[doc(hidden)]
pub type Result<T, E = LiveError> = std::result::Result<T, E>;

/// An error for a component's methods, which may also return any other that is `IntoResponse`.
///
/// `?` turns every standard error into a 500, whose cause goes to the log alone.
#[derive(Debug)]
pub struct LiveError(Box<Response>);

impl LiveError {
    /// A refusal that the person or the agent reads. Agents see the message of a 4xx only.
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self::of(Refusal::new(status, message.into()))
    }

    /// An argument that breaks a rule of the action's own.
    pub fn invalid(field: &str, message: &str) -> Self {
        Self::of(InvalidInput::field(field, message))
    }

    /// A failure on the server.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!(cause = ?cause.to_string(), "a Live component failed");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "Something went wrong on the server.",
        )
    }

    pub(super) fn of(response: impl IntoResponse) -> Self {
        Self(Box::new(response.into_response()))
    }

    pub(super) fn issues(&self) -> Option<&FieldErrors> {
        self.0.extensions().get().map(|InvalidInput(errors)| errors)
    }
}

impl<E: Error + 'static> From<E> for LiveError {
    fn from(error: E) -> Self {
        let error: &dyn Error = &error;
        match (
            error.downcast_ref::<Refusal>(),
            error.downcast_ref::<FieldErrors>(),
        ) {
            (Some(refusal), _) => Self::of(refusal.clone()),
            (_, Some(errors)) => Self::of(InvalidInput(errors.clone())),
            _ => Self::internal(error),
        }
    }
}

impl From<InvalidInput> for LiveError {
    fn from(invalid: InvalidInput) -> Self {
        Self::of(invalid)
    }
}

impl IntoResponse for LiveError {
    fn into_response(self) -> Response {
        *self.0
    }
}

#[doc(hidden)]
pub fn or_refuse<T>(result: Result<T, impl IntoResponse>) -> Result<T> {
    result.map_err(|error| {
        let mut error = LiveError::of(error);
        // A bare `String` or `Json` answers 200, which an agent would take for a success.
        if error.0.status().is_success() {
            *error.0.status_mut() = StatusCode::BAD_REQUEST;
        }
        error
    })
}
