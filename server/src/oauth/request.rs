//! Reading what a client posts, within bounds of size and time.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};

use super::error::OAuthError;
use super::params::Params;
use crate::refusal::Refusal;
use crate::site::Site;
use crate::tool::without_bom;

/// For a body, an authorization request's query and a client's metadata document.
pub(crate) const MAX_BYTES: usize = 16 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) async fn read_body(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    match tokio::time::timeout(BODY_TIMEOUT, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("The body is larger than {limit} bytes."),
        )),
        Ok(Err(_)) => Err(Refusal::new(
            StatusCode::BAD_REQUEST,
            "The body ended early.",
        )),
        Err(_) => Err(Refusal::new(
            StatusCode::REQUEST_TIMEOUT,
            "The body did not arrive in time.",
        )),
    }
}

/// A form posted to the token or the revocation endpoint.
pub(crate) struct ClientRequest {
    pub(crate) params: Params,
    pub(crate) address: Option<IpAddr>,
    pub(super) authorization: Option<HeaderValue>,
}

impl ClientRequest {
    pub(super) async fn read(site: &Site, request: Request) -> Result<Self, OAuthError> {
        let (mut parts, body) = request.into_parts();
        let body = read_body(body, MAX_BYTES).await?;
        let body = without_bom(&body);
        if body.trim_ascii_start().starts_with(b"{") {
            return Err(OAuthError::invalid_request(
                "The body is JSON. Send it as application/x-www-form-urlencoded.",
            ));
        }
        Ok(Self {
            // A body that was read from a file ends with a newline.
            params: Params::parse(body.trim_ascii()),
            address: site.client_address(&parts),
            authorization: parts.headers.remove(header::AUTHORIZATION),
        })
    }
}
