//! What is wrong with an input, field by field.

use std::fmt;

use crate::text::{clip, concat, digits};

/// The most errors that one refusal lists.
pub const MAX_FIELD_ERRORS: usize = 32;

const MAX_KEY_BYTES: usize = 64;
const MAX_MESSAGE_BYTES: usize = 1024;
const ROOT: &str = "$";
pub(crate) const SUMMARY: &str = "The input is invalid.";

/// Messages in order, each for a JSON path such as `items[0].title`. `$` is the input as a whole.
///
/// `Display` gives the text that an agent reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldErrors {
    errors: Vec<(String, String)>,
    overflowed: bool,
}

impl FieldErrors {
    /// No errors.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an error, unless [`MAX_FIELD_ERRORS`] are listed already.
    pub fn push(&mut self, path: impl AsRef<str>, message: impl AsRef<str>) {
        self.add(path.as_ref(), message.as_ref());
    }

    fn add(&mut self, path: &str, message: &str) {
        if self.errors.len() == MAX_FIELD_ERRORS {
            self.overflowed = true;
        } else {
            let path = if path == ROOT { "" } else { path };
            let message = clip(message, MAX_MESSAGE_BYTES);
            self.errors.push((path.to_owned(), message));
        }
    }

    /// Whether nothing is wrong.
    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// How many errors are listed.
    pub fn len(&self) -> usize {
        self.errors.len()
    }

    pub(crate) fn has_overflowed(&self) -> bool {
        self.overflowed
    }

    /// Each path with its message.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.errors.iter().map(|(path, message)| {
            let path = if path.is_empty() { ROOT } else { path };
            (path, message.as_str())
        })
    }

    /// `Ok` if nothing is wrong.
    pub fn into_result(self) -> Result<(), Self> {
        if self.is_empty() { Ok(()) } else { Err(self) }
    }

    /// Moves the errors from position `first` on under the member `key`.
    ///
    /// Paths are built on the way out of a walk, so that valid input pays nothing for them.
    #[doc(hidden)]
    pub fn under_key(&mut self, first: usize, key: &str) {
        if first < self.len() {
            self.prefix(first, &segment(key));
        }
    }

    /// Moves the errors from position `first` on under the item `index`.
    #[doc(hidden)]
    pub fn under_index(&mut self, first: usize, index: usize) {
        if first < self.len() {
            self.prefix(first, &concat(&["[", &digits(index), "]"]));
        }
    }

    /// Adds the errors of `other` for the fields that have none here.
    #[cfg(feature = "typed")]
    pub(crate) fn merge(&mut self, other: Self) {
        let known = self.len();
        for (path, message) in &other.errors {
            if !self.errors.iter().take(known).any(|error| error.0 == *path) {
                self.add(path, message);
            }
        }
        self.overflowed |= other.overflowed;
    }

    /// Adds an error for the member `key`.
    pub(crate) fn at_key(&mut self, key: &str, message: &str) {
        self.add(&segment(key), message);
    }

    fn prefix(&mut self, first: usize, segment: &str) {
        for (path, _) in self.errors.iter_mut().skip(first) {
            let joined = path.is_empty() || path.starts_with('[');
            *path = concat(&[segment, if joined { "" } else { "." }, path]);
        }
    }

    /// The text that `Display` gives, for a wasm build that links no formatting code.
    pub fn to_text(&self) -> String {
        self.list_under(SUMMARY)
    }

    /// One line for each error, after `heading`.
    pub(crate) fn list_under(&self, heading: &str) -> String {
        let mut text = heading.to_owned();
        for (path, message) in self.iter() {
            text.push_str(&concat(&["\n", path, ": ", message]));
        }
        if self.overflowed {
            text.push_str("\nMore errors are not listed.");
        }
        text
    }
}

/// A key as a step of a path. The caller chose it, so it is cut short and cannot start a line.
fn segment(key: &str) -> String {
    let key = clip(key, MAX_KEY_BYTES);
    let odd = |c: char| c <= ' ' || matches!(c, '.' | '[' | ']' | '"' | '\\');
    if !key.is_empty() && key != ROOT && !key.chars().any(odd) {
        return key;
    }
    let mut quoted = String::from("[\"");
    for c in key.chars() {
        if matches!(c, '"' | '\\') {
            quoted.push('\\');
        }
        quoted.push(c.max(' '));
    }
    quoted + "\"]"
}

impl fmt::Display for FieldErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

impl std::error::Error for FieldErrors {}
