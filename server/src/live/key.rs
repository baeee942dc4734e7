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

/// Fails the build on a key that `C` cannot have. `None` is a key that is not a literal.
pub const fn check_key<C: Actions>(literal: Option<&str>) {
    let mut tools = C::BROWSER_TOOLS;
    let Some(key) = literal else {
        if !tools.is_empty() {
            fail(&[
                C::NAME,
                " has browser tools, and agents read its key in their names: write the key as one string literal",
            ]);
        }
        return;
    };
    if !is_key(key) {
        fail(&[KEY_RULE]);
    }
    while let [tool, rest @ ..] = tools {
        let length = tool.len() + 1 + key.len();
        if length > MAX_NAME_BYTES {
            let digits = [digit(length / 100), digit(length / 10), digit(length)];
            let count = text(digits.split_at(if length < 100 { 1 } else { 0 }).1);
            fail(&[
                "the island `",
                key,
                "` would name its tool `",
                tool,
                "-",
                key,
                "`, which has ",
                count,
                " characters, and the limit is 64: shorten the key or the tool's name",
            ]);
        }
        tools = rest;
    }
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

/// A constant cannot use `format!`.
const fn fail(mut pieces: &[&str]) {
    let (mut message, mut length) = ([0; 512], 0);
    while let [piece, rest @ ..] = pieces {
        let room = message.split_at_mut(length).1;
        room.split_at_mut(piece.len())
            .0
            .copy_from_slice(piece.as_bytes());
        (length, pieces) = (length + piece.len(), rest);
    }
    panic!("{}", text(message.split_at(length).0));
}
