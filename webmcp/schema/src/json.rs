//! The small view of a JSON value that every shared rule is written over.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::Number;

/// Everything but the unreserved characters of RFC 3986, section 2.3.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// A JSON value as its host holds it: `serde_json::Value` on a server, a handle in a browser.
///
/// The host also prints, parses and matches patterns, so that a wasm build links none of those.
pub trait Json: Clone {
    /// A compiled regular expression.
    type Pattern;

    /// What the value is, with its content if it is a scalar.
    fn view(&self) -> View<'_>;

    /// An object's own member. `None` for any other value.
    fn member(&self, key: &str) -> Option<Cow<'_, Self>>;

    /// An object's own members, in the same order each time. None for any other value.
    fn members(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, Self>)>;

    /// An array's items. None for any other value.
    fn items(&self) -> impl Iterator<Item = Cow<'_, Self>>;

    /// The value as compact JSON text.
    fn to_text(&self) -> String;

    /// The value that `text` spells, if it is JSON.
    fn parse(text: &str) -> Option<Self>;

    /// A new string.
    fn string(text: &str) -> Self;

    /// A new array.
    fn array(items: Vec<Self>) -> Self;

    /// A new object. Any key is plain data, `__proto__` too.
    fn object(members: Vec<(String, Self)>) -> Self;

    /// Compiles an ECMA-262 pattern with the `u` flag, if the host can.
    fn pattern(source: &str) -> Option<Self::Pattern>;

    /// Whether `pattern` matches anywhere in `text`.
    fn is_match(pattern: &Self::Pattern, text: &str) -> bool;

    /// `7` for `7.0`, on a host that tells the two apart. `None` for every other value.
    fn to_integer(&self) -> Option<Self> {
        None
    }

    /// Percent-encodes `text` as one part of a URL, as `encodeURIComponent` does.
    fn encode_component(text: &str) -> String {
        utf8_percent_encode(text, RESERVED).collect()
    }

    /// Undoes percent-encoding, as `decodeURIComponent` does.
    fn decode_component(text: &str) -> Option<String> {
        Some(percent_decode_str(text).decode_utf8().ok()?.into())
    }

    /// Decodes UTF-8 and replaces what is malformed, as `TextDecoder` does.
    fn decode_lossy(bytes: &[u8]) -> String {
        String::from_utf8_lossy(bytes).into()
    }
}

/// What a JSON value is.
#[derive(Clone, Debug, PartialEq)]
pub enum View<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A finite number.
    Number(Number),
    /// A string.
    String(Cow<'a, str>),
    /// An array; see [`Json::items`].
    Array,
    /// An object; see [`Json::members`].
    Object,
}

impl<'a> View<'a> {
    /// The text, if this is a string.
    pub fn into_str(self) -> Option<Cow<'a, str>> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }
}
