//! What a route's answer means to the agent that called it.

use std::borrow::Cow;
#[cfg(target_family = "wasm")]
use std::str::from_utf8;

#[cfg(not(target_family = "wasm"))]
use simdutf8::basic::from_utf8;

use super::refusal;
use crate::Json;
use crate::text::{clip, concat, cut, digits};
use crate::wire::TOOL_RESULT_TYPE;

const MAX_LOCATION_BYTES: usize = 2048;

/// A route's answer to a tool call.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    /// The HTTP status. A browser reports 0 for a redirect that it did not follow.
    pub status: u16,
    /// The `Content-Type` header.
    pub content_type: Option<&'a str>,
    /// Where the handler itself redirected to. `None` for a redirect from middleware.
    pub redirect: Option<&'a str>,
    /// The `Retry-After` header.
    pub retry_after: Option<&'a str>,
    /// The whole body.
    pub body: &'a [u8],
}

/// The result that an [`Answer`] stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<'a> {
    /// A success that is labelled as JSON. The caller parses or verifies it.
    Json(&'a str),
    /// A 2xx that is labelled as a whole tool result, to be parsed or verified and passed on.
    Result(&'a str),
    /// A success in words.
    Text(Cow<'a, str>),
    /// A success whose body is an image.
    Image {
        /// Its media type, without parameters.
        mime: &'a str,
    },
    /// A success whose body is sound.
    Audio {
        /// Its media type, without parameters.
        mime: &'a str,
    },
    /// A failure, in words that are safe to show.
    Error(String),
}

impl<'a> Answer<'a> {
    /// The result to give the agent. `J` parses the body of a refusal.
    pub fn outcome<J: Json>(&self) -> Outcome<'a> {
        match (self.status, self.redirect) {
            (200..400, Some(location)) => {
                let location = clip(location, MAX_LOCATION_BYTES);
                Outcome::Text(concat(&["Done. The app redirected to ", &location]).into())
            }
            (200..300, None) => self.success::<J>(),
            _ => Outcome::Error(refusal::explain::<J>(self)),
        }
    }

    fn success<J: Json>(&self) -> Outcome<'a> {
        if self.body.is_empty() {
            return Outcome::Text("Done.".into());
        }
        let mime = self.mime();
        let kind = mime.to_ascii_lowercase();
        // SVG is text, and models refuse it as an image.
        if kind.starts_with("image/") && !kind.ends_with("+xml") {
            return Outcome::Image { mime };
        }
        if kind.starts_with("audio/") {
            return Outcome::Audio { mime };
        }
        match self.text() {
            Some(text) if kind == TOOL_RESULT_TYPE => Outcome::Result(text),
            Some(text) if names_json(&kind) => Outcome::Json(text),
            Some(text) => Outcome::Text(text.into()),
            None if kind.starts_with("text/") => Outcome::Text(J::decode_lossy(self.body).into()),
            // The call took effect, so this is no error: an agent would repeat it.
            None => {
                let size = digits(self.body.len());
                let kind = if mime.is_empty() { "data" } else { mime };
                let end = ", which cannot be shown as text.";
                Outcome::Text(
                    concat(&["Done. The answer is ", &size, " bytes of ", kind, end]).into(),
                )
            }
        }
    }

    pub(super) fn mime(&self) -> &'a str {
        let header = self.content_type.unwrap_or("");
        cut(header, b';').0.trim_ascii()
    }

    pub(super) fn is_json(&self) -> bool {
        names_json(&self.mime().to_ascii_lowercase())
    }

    /// The body without a byte order mark. `None` unless it is UTF-8.
    pub(super) fn text(&self) -> Option<&'a str> {
        let body = self.body.strip_prefix(b"\xef\xbb\xbf").unwrap_or(self.body);
        from_utf8(body).ok()
    }
}

fn names_json(kind: &str) -> bool {
    kind.ends_with("/json") || kind.ends_with("+json")
}
