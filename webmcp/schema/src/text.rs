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
