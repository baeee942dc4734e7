//! Reading a body, within bounds of size and time.

use std::error::Error;
use std::fmt::Display;
use std::pin::pin;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use http_body_util::{BodyExt, LengthLimitError};

use crate::deadline::within;
use crate::refusal::Refusal;
use crate::spare;

pub(crate) enum Unread {
    TooLarge,
    Broken,
    Late,
}

impl Unread {
    /// The answer to a request. `limit` names the size that it may have.
    pub(crate) fn refusal(self, limit: impl Display) -> Refusal {
        match self {
            Self::TooLarge => Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!("The request is larger than {limit}."),
            ),
            Self::Broken => Refusal::new(StatusCode::BAD_REQUEST, "The request's body broke off."),
            Self::Late => Refusal::new(
                StatusCode::REQUEST_TIMEOUT,
                "The request's body did not arrive in time.",
            ),
        }
    }
}

impl From<axum::Error> for Unread {
    fn from(error: axum::Error) -> Self {
        // The app's own limits wrap the body.
        let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
        match causes.any(<dyn Error>::is::<LengthLimitError>) {
            true => Self::TooLarge,
            false => Self::Broken,
        }
    }
}

pub(crate) async fn read_body_within(
    time: Duration,
    body: Body,
    max_bytes: usize,
) -> Result<Bytes, Unread> {
    let read = within(time, pin!(read_body(body, max_bytes))).await;
    read.unwrap_or(Err(Unread::Late))
}

/// A body that comes in one piece, as most do, is not copied.
pub(crate) async fn read_body(mut body: Body, max_bytes: usize) -> Result<Bytes, Unread> {
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(Unread::TooLarge);
    }
    let (mut first, mut joined) = (Bytes::new(), Vec::new());
    while !body.is_end_stream()
        && let Some(frame) = body.frame().await
    {
        let Ok(piece) = frame?.into_data() else {
            continue;
        };
        if first.len() + joined.len() + piece.len() > max_bytes {
            return Err(Unread::TooLarge);
        }
        if first.is_empty() && joined.is_empty() {
            first = piece;
        } else {
            if joined.is_empty() {
                let rest = usize::try_from(body.size_hint().lower()).unwrap_or(max_bytes);
                // A length that is only claimed reserves little.
                let held = first.len() + piece.len();
                joined = spare::buffer(held + rest.min(16 * held).min(max_bytes));
                joined.extend_from_slice(&std::mem::take(&mut first));
            }
            joined.extend_from_slice(&piece);
        }
    }
    Ok(if joined.is_empty() {
        first
    } else {
        spare::lend(joined)
    })
}

/// RFC 8259 section 8.1 lets a parser ignore the mark that Windows tools write.
pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
