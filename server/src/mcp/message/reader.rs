//! Walks JSON text once, with jiter, which passes over a string several times faster than serde_json.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, Peek};
use serde_json::{Map, Value};

use crate::spare;

/// serde_json's limit, which holds for a page's call.
const MAX_DEPTH: u8 = 127;
/// Up to here, a tape is made only if it turns out to be needed.
const SHORT_BYTES: usize = 4096;

/// The text of one JSON value.
#[derive(Clone, Copy)]
pub(crate) struct Raw<'a>(&'a str);

impl<'a> Raw<'a> {
    /// `None` unless `text` is one JSON value, with nothing but white space around it.
    pub(crate) fn check(text: &'a str) -> Option<Self> {
        let checked = Reader::whole(text, Reader::skip).ok();
        checked.map(|()| Self(text.trim_ascii()))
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

    /// The value that serde_json would read.
    pub(super) fn value(&mut self) -> Result<Value, Unreadable> {
        let first = self.json.peek()?;
        self.value_from(first, MAX_DEPTH)
    }

    fn value_from(&mut self, first: Peek, room: u8) -> Result<Value, Unreadable> {
        let too_deep = || Unreadable(format!("it nests more than {MAX_DEPTH} levels deep"));
        let inside = || room.checked_sub(1).ok_or_else(too_deep);
        Ok(match first {
            Peek::Null => self.json.known_null()?.into(),
            Peek::True | Peek::False => self.json.known_bool(first)?.into(),
            Peek::String => self.json.known_str()?.into(),
            Peek::Array => {
                let (room, mut items) = (inside()?, Vec::new());
                let mut next = self.json.known_array()?;
                while let Some(first) = next {
                    items.push(self.value_from(first, room)?);
                    next = self.json.array_step()?;
                }
                items.into()
            }
            Peek::Object => {
                let (room, mut members) = (inside()?, Map::new());
                let mut next = self.json.known_object()?.map(str::to_owned);
                while let Some(key) = next {
                    let first = self.json.peek()?;
                    members.insert(key, self.value_from(first, room)?);
                    next = self.json.next_key()?.map(str::to_owned);
                }
                members.into()
            }
            _ => serde_json::from_slice(self.json.known_number_bytes(first)?)
                .map_err(|_| Unreadable("a number is out of range".into()))?,
        })
    }
}
