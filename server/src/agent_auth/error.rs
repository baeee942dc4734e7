use std::borrow::Cow;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::oauth::OAuthError;

/// An error of the agent routes: auth.md's code, and a sentence that says what to do next.
pub(super) struct AgentError {
    error: OAuthError,
    /// The members that go with an `AgentAuth` challenge.
    challenge: Option<Value>,
}

impl AgentError {
    pub(super) fn new(
        status: StatusCode,
        code: &'static str,
        text: impl Into<Cow<'static, str>>,
    ) -> Self {
        OAuthError::new(code, text).with_status(status).into()
    }

    pub(super) fn invalid(text: impl Into<Cow<'static, str>>) -> Self {
        OAuthError::invalid_request(text).into()
    }

    /// A 401 that asks for the user's help.
    pub(super) fn challenge(
        code: &'static str,
        text: impl Into<Cow<'static, str>>,
        members: Value,
    ) -> Self {
        Self {
            challenge: Some(members),
            ..Self::new(StatusCode::UNAUTHORIZED, code, text)
        }
    }
}

impl<E: Into<OAuthError>> From<E> for AgentError {
    fn from(error: E) -> Self {
        Self {
            error: error.into(),
            challenge: None,
        }
    }
}

impl IntoResponse for AgentError {
    fn into_response(self) -> Response {
        let OAuthError {
            status,
            code,
            description,
            retry_after,
        } = self.error;
        let challenge = self.challenge.as_ref().map(|members| {
            let max_age = members
                .get("max_age")
                .map(|age| format!(r#"max_age="{age}", "#));
            let max_age = max_age.unwrap_or_default();
            let value =
                format!(r#"AgentAuth error="{code}", {max_age}error_description="{description}""#);
            [(header::WWW_AUTHENTICATE, value)]
        });
        // auth.md's reference uses both names for the sentence.
        let body =
            json!({ "error": code, "error_description": description, "message": description });
        let body = merged([body, self.challenge.unwrap_or_default()]);
        let retry_after = retry_after.map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (status, retry_after, challenge, Json(body)).into_response()
    }
}

/// One object with the members of all.
pub(super) fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let members = objects.into_iter().filter_map(|object| match object {
        Value::Object(members) => Some(members),
        _ => None,
    });
    Value::Object(members.flatten().collect())
}
