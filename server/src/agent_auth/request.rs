//! Reading what an agent, or a claim page, posts.

use std::net::IpAddr;

use axum::body::Body;
use axum::http::StatusCode;
use serde_json::{Map, Value};

use crate::body::without_bom;
use crate::oauth::{MAX_BYTES, read_body};
use crate::refusal::Refusal;

pub(super) struct AgentRequest {
    pub(super) fields: Fields,
    pub(super) address: Option<IpAddr>,
}

/// The members of a JSON object or a form. It has no `Debug`: it holds secrets.
pub(crate) struct Fields(Map<String, Value>);

impl Fields {
    /// The body itself tells which it is, because `curl -d` labels JSON as a form.
    pub(crate) async fn read(body: Body) -> Result<Self, Refusal> {
        let body = read_body(body, MAX_BYTES).await?;
        let body = without_bom(&body).trim_ascii();
        if body
            .first()
            .is_some_and(|first| first.is_ascii_alphabetic() || *first == b'_')
            && body.contains(&b'=')
        {
            let pairs = form_urlencoded::parse(body).into_owned();
            return Ok(Self(
                pairs.map(|(name, value)| (name, value.into())).collect(),
            ));
        }
        serde_json::from_slice(body).map(Self).map_err(|error| {
            // The parser's own message may quote the body.
            let (line, column) = (error.line(), error.column());
            bad_request(format!(
                "The body must be a JSON object, and goes wrong at line {line}, column {column}."
            ))
        })
    }

    /// A member that is null or blank counts as absent.
    pub(crate) fn text(&self, name: &str) -> Result<Option<&str>, Refusal> {
        match self.0.get(name) {
            None | Some(Value::Null) => Ok(None),
            Some(Value::String(text)) => Ok(Some(text.trim()).filter(|text| !text.is_empty())),
            Some(_) => Err(bad_request(format!("{name} must be a string."))),
        }
    }

    pub(super) fn required(&self, name: &str) -> Result<&str, Refusal> {
        self.text(name)?
            .ok_or_else(|| bad_request(format!("{name} is missing.")))
    }
}

fn bad_request(message: String) -> Refusal {
    Refusal::new(StatusCode::BAD_REQUEST, message)
}
