//! The bytes of one message.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use axum::body::{Body, Bytes};
use http_body::{Frame, SizeHint};

use crate::spare;

/// Below this, a copy is cheaper than another piece.
const SHARE_FROM_BYTES: usize = 4096;
/// The escaper asks for six times its input in spare room, so it is fed a little at a time.
const ESCAPE_STEP_BYTES: usize = 1024;

/// JSON on one line. One long stretch of it may be shared with its source and not copied.
#[derive(Debug, Default)]
pub(crate) struct Line {
    own: Vec<u8>,
    /// What belongs at this offset of `own`.
    shared: Option<(usize, Bytes)>,
}

impl Line {
    pub(crate) fn with_room(bytes: usize) -> Self {
        spare::buffer(bytes).into()
    }

    /// The room that `push_string` will usually need.
    pub(crate) fn room_to_escape(text: &str) -> usize {
        text.len() + text.len() / 4 + 6 * text.len().min(ESCAPE_STEP_BYTES) + 40
    }

    /// The room that `push_shared` will need.
    pub(crate) fn room_to_share(length: usize) -> usize {
        if length < SHARE_FROM_BYTES { length } else { 0 }
    }

    pub(crate) fn push(&mut self, json: &str) -> &mut Self {
        self.own.extend_from_slice(json.as_bytes());
        self
    }

    /// Appends `json`, which is a slice of `source`.
    pub(crate) fn push_shared(&mut self, source: &Bytes, json: &[u8]) -> &mut Self {
        if json.len() < SHARE_FROM_BYTES || self.shared.is_some() {
            self.own.extend_from_slice(json);
        } else {
            self.shared = Some((self.own.len(), source.slice_ref(json)));
        }
        self
    }

    /// Appends `text` as a JSON string.
    pub(crate) fn push_string(&mut self, mut text: &str) -> &mut Self {
        self.own.push(b'"');
        while !text.is_empty() {
            let step;
            (step, text) = text.split_at(text.floor_char_boundary(ESCAPE_STEP_BYTES));
            // Each step comes in quotes. The first lands on the last byte, which is then put back.
            let last = self.own.len() - 1;
            let covered = self.own[last];
            self.own.truncate(last);
            json_escape_simd::escape_into(step, &mut self.own);
            self.own[last] = covered;
            self.own.pop();
        }
        self.push("\"")
    }

    pub(crate) fn into_vec(self) -> Vec<u8> {
        match self.shared {
            None => self.own,
            Some((at, shared)) => [&self.own[..at], &shared, &self.own[at..]].concat(),
        }
    }

    pub(crate) fn into_body(self) -> Body {
        let Some((at, shared)) = self.shared else {
            return spare::lend(self.own).into();
        };
        let mut after = spare::lend(self.own);
        Body::new(Pieces([after.split_to(at), shared, after].into_iter()))
    }
}

impl From<Vec<u8>> for Line {
    fn from(own: Vec<u8>) -> Self {
        Self { own, shared: None }
    }
}

/// Unlike a stream, this knows its length, so the answer has a `Content-Length`.
struct Pieces(std::array::IntoIter<Bytes, 3>);

impl http_body::Body for Pieces {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        Poll::Ready(self.0.next().map(|piece| Ok(Frame::data(piece))))
    }

    fn is_end_stream(&self) -> bool {
        self.0.len() == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(
            self.0
                .as_slice()
                .iter()
                .map(|piece| piece.len() as u64)
                .sum(),
        )
    }
}
