//! The JSON view of `serde_json::Value`.

use std::borrow::Cow;

use regex::Regex;
use serde_json::{Map, Value};

use crate::{Json, Number, View};

impl Json for Value {
    type Pattern = Regex;

    fn view(&self) -> View<'_> {
        match self {
            Self::Null => View::Null,
            Self::Bool(truth) => View::Bool(*truth),
            Self::Number(number) => View::Number(match number.as_i128() {
                Some(integer) => Number::exact(integer),
                None => number.as_f64().unwrap_or(f64::MAX).into(),
            }),
            Self::String(text) => View::String(text.into()),
            Self::Array(_) => View::Array,
            Self::Object(_) => View::Object,
        }
    }

    fn member(&self, key: &str) -> Option<Cow<'_, Self>> {
        self.get(key).map(Cow::Borrowed)
    }

    fn members(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, Self>)> {
        let members = self.as_object().into_iter().flat_map(Map::iter);
        members.map(|(key, member)| (key.into(), Cow::Borrowed(member)))
    }

    fn items(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        let items = self.as_array().map_or(&[][..], Vec::as_slice);
        items.iter().map(Cow::Borrowed)
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    fn string(text: &str) -> Self {
        text.into()
    }

    fn array(items: Vec<Self>) -> Self {
        Self::Array(items)
    }

    fn object(members: Vec<(String, Self)>) -> Self {
        members.into_iter().collect()
    }

    fn pattern(source: &str) -> Option<Regex> {
        Regex::new(&with_ascii_classes(source)).ok()
    }

    fn is_match(pattern: &Regex, text: &str) -> bool {
        pattern.is_match(text)
    }

    fn to_integer(&self) -> Option<Self> {
        let float = self.as_f64().filter(|_| self.is_f64())?;
        // A larger float may have lost digits, and would name the wrong record.
        let number = Number::from(float);
        (number.is_integer() && number.is_safe()).then(|| (float as i64).into())
    }
}

/// In ECMA-262, `\d`, `\w` and `\b` know ASCII only. In the regex crate they know all of Unicode.
fn with_ascii_classes(source: &str) -> String {
    let mut translated = String::new();
    let mut chars = source.chars();
    while let Some(c) = chars.next() {
        let escaped = if c == '\\' { chars.next() } else { None };
        match escaped {
            Some('d') => translated.push_str("[0-9]"),
            Some('D') => translated.push_str("[^0-9]"),
            Some('w') => translated.push_str("[0-9A-Za-z_]"),
            Some('W') => translated.push_str("[^0-9A-Za-z_]"),
            Some('b') => translated.push_str(r"(?-u:\b)"),
            Some('B') => translated.push_str(r"(?-u:\B)"),
            _ => translated.extend([c].into_iter().chain(escaped)),
        }
    }
    translated
}
