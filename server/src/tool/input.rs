//! Reads a tool's input from a request's path and its query or body.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, RequestExt};
use serde_json::{Map, Value};
use suprnova_webmcp_schema::__private::{kept_schema, read_input_or_retrace};
use suprnova_webmcp_schema::wire::FORM_TOOL_FIELD;
use suprnova_webmcp_schema::{FieldErrors, ToolInput, from_pairs};

use super::Visit;
use crate::body::{read_body, without_bom};
use crate::refusal::Refusal;

/// Extracts and validates a `#[tool_input]`, in place of `Json`, `Form` or `Query`.
///
/// A type marked with this crate's attribute is an extractor by itself. One from a crate shared
/// with a Rust front end needs this wrapper.
#[derive(Clone, Copy, Debug)]
pub struct Input<T>(pub T);

impl<S: Send + Sync, T: ToolInput> FromRequest<S> for Input<T> {
    type Rejection = Response;

    async fn from_request(request: Request, _: &S) -> Result<Self, Response> {
        extract_input(request).await.map(Self)
    }
}

/// Input that breaks its rules: 422 with `{message, errors}`.
///
/// The response carries this value as an extension too, so that a layer can turn it into a
/// redirect or a fragment for a form. A handler may return one for a rule of its own.
#[derive(Clone, Debug)]
pub struct InvalidInput(pub FieldErrors);

impl InvalidInput {
    /// One field's error.
    pub fn field(path: &str, message: &str) -> Self {
        let mut errors = FieldErrors::new();
        errors.push(path, message);
        Self(errors)
    }
}

impl IntoResponse for InvalidInput {
    fn into_response(self) -> Response {
        let mut response = (StatusCode::UNPROCESSABLE_ENTITY, Json(&self.0)).into_response();
        response.extensions_mut().insert(self);
        response
    }
}

#[doc(hidden)]
#[allow(clippy::result_large_err)]
pub async fn extract_input<T: ToolInput>(request: Request) -> Result<T, Response> {
    let (sent, body) = Sent::split(request)
        .await
        .map_err(IntoResponse::into_response)?;
    let bytes = read_body(body, usize::MAX).await;
    let bytes =
        bytes.map_err(|unread| unread.refusal("this route's body limit").into_response())?;
    let arguments = || sent.arguments(kept_schema::<T>(), &bytes);
    read_input_or_retrace(arguments()?, || arguments().ok())
        .map_err(|errors| InvalidInput(errors).into_response())
}

/// What a request says of its input, apart from the text of it.
struct Sent {
    source: Source,
    path: RawPathParams,
    visit: Option<Arc<Visit>>,
}

enum Source {
    Query,
    Json,
    /// With the name of the field that holds the app's CSRF token.
    Form(Option<String>),
    Other,
}

impl Sent {
    /// The body is the text of the input, under the route's own limit.
    async fn split(request: Request) -> Result<(Self, Body), Refusal> {
        let (mut parts, body) = request.into_parts();
        let path = RawPathParams::from_request_parts(&mut parts, &()).await;
        let path =
            path.map_err(|rejection| Refusal::new(rejection.status(), rejection.body_text()))?;
        let source = source(&parts);
        let visit = parts.extensions.remove::<Arc<Visit>>();
        let body = match source {
            Source::Query => parts.uri.query().unwrap_or_default().to_owned().into(),
            _ => Request::from_parts(parts, body).into_limited_body(),
        };
        Ok((
            Self {
                source,
                path,
                visit,
            },
            body,
        ))
    }

    #[allow(clippy::result_large_err)]
    fn arguments(&self, schema: &Value, bytes: &Bytes) -> Result<Value, Response> {
        let value = match &self.source {
            _ if bytes.is_empty() => Value::Object(Map::new()),
            Source::Json => read_json(bytes, self.visit.as_deref()).map_err(|error| {
                refuse(
                    StatusCode::BAD_REQUEST,
                    format!("The input cannot be read as JSON: {error}."),
                )
            })?,
            Source::Query => read_pairs(schema, bytes, None),
            Source::Form(csrf_field) => read_pairs(schema, bytes, csrf_field.as_deref()),
            Source::Other => {
                let message =
                    "Send the input as application/json or application/x-www-form-urlencoded.";
                return Err(refuse(StatusCode::UNSUPPORTED_MEDIA_TYPE, message.into()));
            }
        };
        // Anything else could be converted into an object later, past the check of the path.
        let mut fields = match value {
            Value::Object(fields) => fields,
            Value::Null => Map::new(),
            _ => return Err(InvalidInput::field("$", "must be an object").into_response()),
        };
        merge_path(schema, &self.path, &mut fields).map_err(IntoResponse::into_response)?;
        Ok(fields.into())
    }
}

fn source(parts: &Parts) -> Source {
    let visit = parts.extensions.get::<Arc<Visit>>();
    if visit.is_some_and(|visit| visit.is_mcp()) {
        return Source::Json;
    }
    if matches!(parts.method, Method::GET | Method::HEAD) {
        return Source::Query;
    }
    let content_type = parts.headers.get(header::CONTENT_TYPE);
    let Some(mime) = content_type.and_then(|value| value.to_str().ok()?.parse::<mime::Mime>().ok())
    else {
        return Source::Other;
    };
    match (mime.type_(), mime.suffix().unwrap_or(mime.subtype())) {
        (mime::APPLICATION, mime::JSON) => Source::Json,
        (mime::APPLICATION, mime::WWW_FORM_URLENCODED) => {
            let token = visit.and_then(|visit| visit.runtime.site.host.as_ref()?.csrf_token(parts));
            Source::Form(token.map(|token| token.field().to_owned()))
        }
        _ => Source::Other,
    }
}

fn read_json(body: &Bytes, visit: Option<&Visit>) -> serde_json::Result<Value> {
    let parsed = visit.and_then(|visit| visit.call.as_ref()?.arguments.as_ref()?.take_for(body));
    parsed.map_or_else(|| serde_json::from_slice(without_bom(body)), Ok)
}

fn read_pairs(schema: &Value, bytes: &[u8], csrf_field: Option<&str>) -> Value {
    let pairs = form_urlencoded::parse(bytes);
    from_pairs(
        schema,
        pairs.filter(|(name, _)| name != FORM_TOOL_FIELD && Some(&**name) != csrf_field),
    )
}

/// The path decides its fields. Otherwise a layer could check one record and the handler change another.
fn merge_path(
    schema: &Value,
    path: &RawPathParams,
    fields: &mut Map<String, Value>,
) -> Result<(), InvalidInput> {
    for (name, text) in path
        .iter()
        .filter(|(name, _)| schema["properties"].get(name).is_some())
    {
        let sent = fields.get(name);
        let agrees = match sent {
            None | Some(Value::Null) => true,
            Some(Value::String(sent)) => sent == text,
            Some(Value::Number(sent)) if sent.is_f64() => sent.as_f64() == text.parse().ok(),
            Some(sent) => serde_json::from_str::<Value>(text).is_ok_and(|value| value == *sent),
        };
        if !agrees {
            return Err(InvalidInput::field(
                name,
                "differs from the value in the path",
            ));
        }
        // Text in an integer's place would have the whole input converted, and checked twice.
        if !(sent.is_some_and(Value::is_i64) && schema["properties"][name]["type"] == "integer") {
            fields.insert(name.to_owned(), text.into());
        }
    }
    Ok(())
}

fn refuse(status: StatusCode, message: String) -> Response {
    Refusal::new(status, message).into_response()
}
