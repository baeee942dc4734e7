//! Walks JSON text once, with jiter, which passes over a string several times faster than serde_json.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, Peek};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use suprnova_webmcp_schema::MAX_DEPTH;

use crate::spare;

const MAX_VALUES: u16 = 4096;
/// Up to here, a tape is made only if it turns out to be needed.
const SHORT_BYTES: usize = 4096;

/// The text of one JSON value.
#[derive(Clone, Copy)]
pub(crate) struct Raw<'a>(&'a str);

impl<'a> Raw<'a> {
    /// `None` unless `text` is one JSON value, with nothing but white space around it.
    pub(crate) fn check(text: &'a str) -> Option<Self> {
        // jiter refuses two things that JSON allows: half a surrogate pair, and 200 levels.
        let is_json = Reader::whole(text, Reader::skip).is_ok()
            || serde_json::from_str::<&RawValue>(text).is_ok();
        is_json.then(|| Self(text.trim_ascii()))
    }

    pub(crate) fn get(self) -> &'a str {
        self.0
    }
}

/// A JSON string's text, borrowed unless it has escapes.
pub(crate) fn text_of(raw: Raw<'_>) -> Option<Cow<'_, str>> {
    let inner = raw.0.strip_prefix('"')?.strip_suffix('"')?;
    if inner.contains('\\') {
        serde_json::from_str(raw.0).ok().map(Cow::Owned)
    } else {
        Some(Cow::Borrowed(inner))
    }
}

pub(super) fn unless_null(member: Option<Raw<'_>>) -> Option<Raw<'_>> {
    member.filter(|raw| raw.0 != "null")
}

/// The cause, in words for the client.
pub(super) struct Unreadable(pub(super) String);

impl From<JiterError> for Unreadable {
    #[cold]
    fn from(error: JiterError) -> Self {
        Self(error.to_string())
    }
}

pub(super) struct Reader<'a> {
    text: &'a str,
    json: Jiter<'a>,
}

impl<'a> Reader<'a> {
    pub(super) fn whole<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, Unreadable>,
    ) -> Result<T, Unreadable> {
        // jiter unescapes strings on its tape.
        let tape = (text.len() > SHORT_BYTES).then(|| spare::buffer(text.len()));
        let json = Jiter::with_tape(text.as_bytes(), tape.unwrap_or_default());
        let mut reader = Self { text, json };
        let value = read(&mut reader)?;
        reader.json.finish()?;
        spare::keep(reader.json.into_tape());
        Ok(value)
    }

    pub(super) fn skip(&mut self) -> Result<(), Unreadable> {
        Ok(self.json.next_skip()?)
    }

    /// The members with these keys, of an object or of `null`. `read` takes or skips each one.
    pub(super) fn members<const N: usize>(
        &mut self,
        keys: [&'static str; N],
        mut read: impl FnMut(&mut Self, &'static str) -> Result<(), Unreadable>,
    ) -> Result<[Option<Raw<'a>>; N], Unreadable> {
        let mut found = [None; N];
        if self.json.peek()? == Peek::Null {
            return self.skip().map(|()| found);
        }
        let place = |key: &str| keys.iter().position(|known| *known == key);
        let mut next = self.json.next_object()?.map(place);
        while let Some(place_of_key) = next {
            match place_of_key {
                None => self.skip()?,
                // A proxy could read one of the two, and this server the other.
                Some(at) if found[at].is_some() => {
                    return Err(Unreadable(format!("duplicate field `{}`", keys[at])));
                }
                Some(at) => {
                    self.json.peek()?;
                    let start = self.json.current_index();
                    read(self, keys[at])?;
                    found[at] = Some(Raw(&self.text[start..self.json.current_index()]));
                }
            }
            next = self.json.next_key()?.map(place);
        }
        Ok(found)
    }

    /// The value that serde_json would read. One that is large or odd is only skipped, so that a
    /// message cannot fill memory before its caller has been admitted.
    pub(super) fn modest_value(&mut self) -> Result<Option<Value>, Unreadable> {
        let before = self.json.clone();
        let value = self
            .json
            .peek()
            .ok()
            .and_then(|first| self.value_from(first, MAX_DEPTH, &mut { MAX_VALUES }));
        if value.is_none() {
            self.json = before;
            self.skip()?;
        }
        Ok(value)
    }

    fn value_from(&mut self, first: Peek, room: usize, left: &mut u16) -> Option<Value> {
        *left = left.checked_sub(1)?;
        Some(match first {
            Peek::Null => self.json.known_null().ok()?.into(),
            Peek::True | Peek::False => self.json.known_bool(first).ok()?.into(),
            Peek::String => self.json.known_str().ok()?.into(),
            Peek::Array => {
                let (room, mut items) = (room.checked_sub(1)?, Vec::new());
                let mut next = self.json.known_array().ok()?;
                while let Some(first) = next {
                    items.push(self.value_from(first, room, left)?);
                    next = self.json.array_step().ok()?;
                }
                items.into()
            }
            Peek::Object => {
                let (room, mut members) = (room.checked_sub(1)?, Map::new());
                let mut next = self.json.known_object().ok()?.map(str::to_owned);
                while let Some(key) = next {
                    // serde_json gives some such keys a meaning of its own.
                    if key.starts_with("$serde_json") {
                        return None;
                    }
                    let first = self.json.peek().ok()?;
                    members.insert(key, self.value_from(first, room, left)?);
                    next = self.json.next_key().ok()?.map(str::to_owned);
                }
                members.into()
            }
            _ => serde_json::from_slice(self.json.known_number_bytes(first).ok()?).ok()?,
        })
    }
}
