//! Small pieces of the text that an agent reads.

/// Joins pieces without `format!`, whose every use costs a wasm build more.
#[inline(never)]
pub(crate) fn concat(pieces: &[&str]) -> String {
    let mut text = String::new();
    for piece in pieces {
        text.push_str(piece);
    }
    text
}

/// Adds `item` to a list that is being written.
#[inline(never)]
pub(crate) fn append(list: &mut String, separator: &str, item: &str) {
    if !list.is_empty() {
        list.push_str(separator);
    }
    list.push_str(item);
}

/// At most `bytes` of `text`, with a mark where it was cut.
pub(crate) fn clip(text: &str, bytes: usize) -> String {
    let kept = text.get(..text.floor_char_boundary(bytes)).unwrap_or("");
    concat(&[kept, if kept.len() < text.len() { "…" } else { "" }])
}

/// A number in decimal, without `core::fmt`.
pub(crate) fn digits(number: usize) -> String {
    let mut text = if number < 10 {
        String::new()
    } else {
        digits(number / 10)
    };
    text.push(char::from(b'0' + (number % 10) as u8));
    text
}

/// The text before and after the first ASCII `separator`. `split_once` links a general searcher.
pub(crate) fn cut(text: &str, separator: u8) -> (&str, Option<&str>) {
    let at = text
        .bytes()
        .position(|byte| byte == separator)
        .unwrap_or(text.len());
    (text.get(..at).unwrap_or(text), text.get(at + 1..))
}
