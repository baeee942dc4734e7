//! Reading what a client posts, within bounds of size and time.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use bytes::Bytes;

use super::error::OAuthError;
use super::params::Params;
use crate::body::{read_body_within, without_bom};
use crate::refusal::Refusal;
use crate::site::Site;

/// For a body, an authorization request's query and a client's metadata document.
pub(crate) const MAX_BYTES: usize = 16 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) async fn read_body(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    let read = read_body_within(BODY_TIMEOUT, body, limit).await;
    read.map_err(|unread| unread.refusal(format_args!("{limit} bytes")))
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
