//! The body of a form that is not a tool's.

use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};
use axum::{Form, Json};
use serde::de::DeserializeOwned;

use crate::error::{AppError, Result};

/// JSON, as Inertia sends it, or a URL-encoded form.
pub(crate) struct Submitted<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Submitted<T> {
    type Rejection = AppError;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let kind = request.headers().get(header::CONTENT_TYPE);
        let read = if kind.is_some_and(|kind| {
            kind.as_bytes()
                .to_ascii_lowercase()
                .starts_with(b"application/json")
        }) {
            let json = Json::from_request(request, state).await;
            json.map(|json| json.0).map_err(|why| why.body_text())
        } else {
            let form = Form::from_request(request, state).await;
            form.map(|form| form.0).map_err(|why| why.body_text())
        };
        read.map(Self)
            .map_err(|why| AppError::new(StatusCode::BAD_REQUEST, why))
    }
}
