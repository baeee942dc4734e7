//! Asking the client for more in the middle of a call, with no state on the server.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde_json::{Map, Value, json};
use suprnova_webmcp_schema::{ToolInput, read_input};

use super::Visit;
use crate::refusal::Refusal;

/// What a client has said so far in the rounds of one call.
#[derive(Debug, Default)]
pub(crate) struct Answers {
    pub(crate) capabilities: Value,
    pub(crate) by_key: Map<String, Value>,
    pub(crate) state: Option<Value>,
}

/// Reads a client's answers to the [`InputRequired`] that this handler returned before.
///
/// The handler runs again from its start in each round, so ask before you write.
#[derive(Clone, Debug)]
pub struct Ask(Option<Arc<Answers>>);

impl Ask {
    /// The form that the user filled in under `key`, or `None` if they declined.
    ///
    /// Until there is a valid answer this gives the question, for `?` to return. `T` may hold
    /// only strings, numbers, booleans and enums, and must never ask for a secret.
    pub fn form<T: ToolInput>(&self, key: &str, message: &str) -> Result<Option<T>, InputRequired> {
        let question = |message: &str| InputRequired::new().form::<T>(key, message);
        let answer = self.answer(key).ok_or_else(|| question(message))?;
        match answer["action"].as_str() {
            Some("accept") => {
                let content = answer.get("content").filter(|content| !content.is_null());
                read_input(content.cloned().unwrap_or_else(|| json!({})))
                    .map(Some)
                    .map_err(|errors| question(&format!("{message}\n\n{errors}")))
            }
            Some("decline" | "cancel") => Ok(None),
            _ => Err(question(message)),
        }
    }

    /// The client's result for `key`, from this round or an earlier one, unchecked.
    pub fn answer(&self, key: &str) -> Option<&Value> {
        self.0.as_ref()?.by_key.get(key)
    }

    /// What the last round passed to [`InputRequired::state`]. The client cannot read or change it.
    pub fn state(&self) -> Option<&Value> {
        self.0.as_ref()?.state.as_ref()
    }

    /// Whether the client declared `elicitation`, `sampling` or `roots`.
    pub fn supports(&self, capability: &str) -> bool {
        self.0
            .as_ref()
            .is_some_and(|answers| answers.capabilities[capability].is_object())
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Ask {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let visit = parts.extensions.get::<Arc<Visit>>();
        Ok(Self(
            visit.and_then(|visit| visit.call.as_ref()?.answers.clone()),
        ))
    }
}

/// A response that asks an MCP client for more, after which the client repeats the call.
///
/// Pages, and clients older than revision 2026-07-28, cannot be asked. They get an error that says so.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct InputRequired {
    pub(crate) requests: Map<String, Value>,
    pub(crate) state: Option<Value>,
}

impl InputRequired {
    /// Asks for nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the user to fill in a form with the fields of `T`.
    pub fn form<T: ToolInput>(self, key: &str, message: &str) -> Self {
        self.form_of(key, message, T::input_schema())
    }

    /// Asks the user to open a page, which is the way to collect a secret or a payment.
    pub fn url(self, key: &str, message: &str, url: &str) -> Self {
        self.request(
            key,
            "elicitation/create",
            json!({ "mode": "url", "message": message, "url": url }),
        )
    }

    /// Asks the client's model, with the `params` of `sampling/createMessage`.
    pub fn sampling(self, key: &str, params: Value) -> Self {
        self.request(key, "sampling/createMessage", params)
    }

    /// Asks for the client's roots.
    pub fn roots(self, key: &str) -> Self {
        self.request(key, "roots/list", json!({}))
    }

    /// Keeps a value for [`Ask::state`] in the next round.
    pub fn state(mut self, state: impl Into<Value>) -> Self {
        self.state = Some(state.into());
        self
    }

    pub(crate) fn form_of(self, key: &str, message: &str, schema: &Value) -> Self {
        let mut requested = json!({ "type": "object", "properties": {} });
        for keyword in ["properties", "required"] {
            if let Some(value) = schema.get(keyword) {
                requested[keyword] = value.clone();
            }
        }
        let fields = requested["properties"]
            .as_object_mut()
            .into_iter()
            .flatten();
        fields
            .filter_map(|(_, field)| field.as_object_mut())
            .for_each(simplify);
        let params = json!({ "mode": "form", "message": message, "requestedSchema": requested });
        self.request(key, "elicitation/create", params)
    }

    fn request(mut self, key: &str, method: &str, params: Value) -> Self {
        self.requests.insert(
            key.to_owned(),
            json!({ "method": method, "params": params }),
        );
        self
    }

    pub(crate) fn refusal() -> Refusal {
        Refusal::new(
            StatusCode::PRECONDITION_REQUIRED,
            "This tool has to ask the user before it acts, and this client cannot be asked. \
             Use an MCP client on revision 2026-07-28 that supports elicitation.",
        )
    }
}

/// A form's field has one type and one of four formats. The answer is still read by the whole schema.
fn simplify(field: &mut Map<String, Value>) {
    if let Some(Value::Array(branches)) = field.remove("anyOf")
        && let Some(Value::Object(first)) = branches.into_iter().next()
    {
        field.extend(first);
    }
    let is_known = |format: &Value| {
        ["email", "uri", "date", "date-time"]
            .iter()
            .any(|known| format == known)
    };
    field.retain(|keyword, value| keyword != "format" || is_known(value));
}

impl IntoResponse for InputRequired {
    fn into_response(self) -> Response {
        let mut response = Self::refusal().into_response();
        response.extensions_mut().insert(self);
        response
    }
}
