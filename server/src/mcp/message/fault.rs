use std::borrow::Cow;

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::{Reply, Revision};
use crate::refusal::Refusal;

/// A JSON-RPC error.
#[derive(Debug)]
pub(crate) struct Fault(Box<Details>);

#[derive(Debug)]
struct Details {
    code: i32,
    status: StatusCode,
    message: Cow<'static, str>,
    data: Option<Value>,
    challenge: Option<String>,
    retry_after: Option<u64>,
}

impl Fault {
    #[cold]
    fn new(code: i32, status: StatusCode, message: impl Into<Cow<'static, str>>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            code,
            status,
            message,
            data: None,
            challenge: None,
            retry_after: None,
        }))
    }

    fn with_data(mut self, data: Value) -> Self {
        self.0.data = Some(data);
        self
    }

    pub(crate) fn with_challenge(mut self, challenge: String) -> Self {
        self.0.challenge = Some(challenge);
        self
    }

    pub(crate) fn unparsable(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(-32700, StatusCode::BAD_REQUEST, message)
    }

    pub(crate) fn invalid_request(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(-32600, StatusCode::BAD_REQUEST, message)
    }

    pub(crate) fn unknown_method(method: &str, revision: Revision) -> Self {
        // To an older client, 404 means that its session has ended.
        let status = if revision.is_modern() {
            StatusCode::NOT_FOUND
        } else {
            StatusCode::OK
        };
        Self::new(
            -32601,
            status,
            format!(
                "There is no method `{method:.100}` in {}.",
                revision.as_str()
            ),
        )
    }

    pub(crate) fn invalid_params(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(-32602, StatusCode::OK, message)
    }

    pub(crate) fn internal() -> Self {
        Self::new(
            -32603,
            StatusCode::INTERNAL_SERVER_ERROR,
            "The call was lost on the server.",
        )
    }

    pub(crate) fn missing_meta(key: &str, kind: &str) -> Self {
        let message = format!("params._meta needs io.modelcontextprotocol/{key}, as {kind}.");
        Self::new(-32602, StatusCode::BAD_REQUEST, message)
    }

    pub(crate) fn header_mismatch(header: &str) -> Self {
        let message =
            format!("The {header} header is missing, malformed, or differs from the body.");
        Self::new(-32020, StatusCode::BAD_REQUEST, message)
    }

    pub(crate) fn missing_capabilities(required: Value) -> Self {
        let message = format!(
            "This tool has to ask before it acts, which needs the client capabilities {required}."
        );
        Self::new(-32021, StatusCode::BAD_REQUEST, message)
            .with_data(json!({ "requiredCapabilities": required }))
    }

    pub(crate) fn unsupported_version(requested: &str) -> Self {
        let supported = Revision::NEWEST_FIRST.map(Revision::as_str);
        Self::new(
            -32022,
            StatusCode::BAD_REQUEST,
            "This protocol version is not supported.",
        )
        .with_data(json!({ "supported": supported, "requested": format!("{requested:.100}") }))
    }

    #[cold]
    pub(crate) fn reply(self, id: Option<&str>) -> Reply {
        let Details {
            code,
            status,
            message,
            data,
            challenge,
            retry_after,
        } = *self.0;
        let mut error = json!({ "code": code, "message": message });
        if let Some(data) = data {
            error["data"] = data;
        }
        let mut json = Reply::open(id, 0);
        json.push(&format!(r#""error":{error}}}"#));
        Reply {
            status,
            json,
            challenge,
            retry_after,
        }
    }
}

/// The code is the HTTP status, which lies outside the range that JSON-RPC reserves.
impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        let mut fault = Self::new(
            refusal.status().as_u16().into(),
            refusal.status(),
            refusal.message().to_owned(),
        );
        fault.0.retry_after = refusal.retry_after();
        fault
    }
}
