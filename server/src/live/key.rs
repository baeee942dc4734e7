//! The rules on an island's key, which is part of its tools' names.

use super::component::Actions;

const MAX_NAME_BYTES: usize = 64;

pub(super) const KEY_RULE: &str =
    "an island's key is 1 to 63 ASCII letters, digits, `_` and `-`: write one such as \"main\"";

pub(super) const fn is_key(key: &str) -> bool {
    let (key, mut index) = (key.as_bytes(), 0);
    while index < key.len()
        && (key[index].is_ascii_alphanumeric() || matches!(key[index], b'_' | b'-'))
    {
        index += 1;
    }
    index == key.len() && index > 0 && index < MAX_NAME_BYTES
}

/// Why `C` cannot have a key, if that is so. `None` is a key that is not a literal.
pub const fn key_fault<C: Actions>(literal: Option<&str>) -> Option<Message> {
    let mut tools = C::BROWSER_TOOLS;
    let key = match literal {
        Some(key) if is_key(key) => key,
        Some(_) => return Some(Message::of(&[KEY_RULE])),
        None if tools.is_empty() => return None,
        None => {
            return Some(Message::of(&[
                C::NAME,
                " has browser tools, and agents read its key in their names: write the key as one string literal",
            ]));
        }
    };
    while let [tool, rest @ ..] = tools {
        let length = tool.len() + 1 + key.len();
        if length > MAX_NAME_BYTES {
            let digits = [digit(length / 100), digit(length / 10), digit(length)];
            let count = text(digits.split_at(if length < 100 { 1 } else { 0 }).1);
            return Some(Message::of(&[
                "the island `",
                key,
                "` would name its tool `",
                tool,
                "-",
                key,
                "`, which has ",
                count,
                " characters, and the limit is 64: shorten the key or the tool's name",
            ]));
        }
        tools = rest;
    }
    None
}

const fn digit(number: usize) -> u8 {
    b'0' + (number % 10) as u8
}

const fn text(bytes: &[u8]) -> &str {
    match str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => "",
    }
}

/// Text joined in a constant, which cannot use `format!`.
pub struct Message {
    bytes: [u8; 512],
    length: usize,
}

impl Message {
    const fn of(mut pieces: &[&str]) -> Self {
        let (mut bytes, mut length) = ([0; 512], 0);
        while let [piece, rest @ ..] = pieces {
            let room = bytes.split_at_mut(length).1;
            room.split_at_mut(piece.len())
                .0
                .copy_from_slice(piece.as_bytes());
            (length, pieces) = (length + piece.len(), rest);
        }
        Self { bytes, length }
    }

    /// The text.
    pub const fn as_str(&self) -> &str {
        text(self.bytes.split_at(self.length).0)
    }
}
