//! Reading a body of bounded size.

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::BodyExt;

use crate::spare;

pub(crate) enum Unread {
    TooLarge,
    Broken,
}

/// A body that comes in one piece, as most do, is not copied.
pub(crate) async fn read_body(mut body: Body, max_bytes: usize) -> Result<Bytes, Unread> {
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(Unread::TooLarge);
    }
    let (mut first, mut joined) = (Bytes::new(), Vec::new());
    while let Some(frame) = body.frame().await {
        let Ok(piece) = frame.map_err(|_| Unread::Broken)?.into_data() else {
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
