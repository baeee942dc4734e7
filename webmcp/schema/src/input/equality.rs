//! JSON equality, where `1` equals `1.0` and the order of members does not count.

use std::collections::BinaryHeap;

use crate::{Json, View};

/// Bytes that are equal exactly when the values are.
pub(super) fn key<J: Json>(value: &J) -> Vec<u8> {
    let mut key = Vec::new();
    write(value, &mut key);
    key
}

/// Whether no two of an array's items are equal.
pub(super) fn all_differ<J: Json>(array: &J) -> bool {
    // A heap is far less wasm than a sort or a hash set, and no input makes it quadratic.
    let mut keys = BinaryHeap::new();
    for item in array.items() {
        keys.push(key(&*item));
    }
    while let Some(greatest) = keys.pop() {
        if keys.peek() == Some(&greatest) {
            return false;
        }
    }
    true
}

fn write<J: Json>(value: &J, key: &mut Vec<u8>) {
    match value.view() {
        View::Null => key.push(b'n'),
        View::Bool(truth) => key.push(u8::from(truth)),
        View::Number(number) => {
            key.push(b'#');
            number.write_key(key);
        }
        View::String(text) => write_text(&text, key),
        View::Array => {
            key.push(b'[');
            value.items().for_each(|item| write(&*item, key));
            key.push(b']');
        }
        View::Object => {
            let mut members = BinaryHeap::new();
            for (name, member) in value.members() {
                let mut entry = Vec::new();
                write_text(&name, &mut entry);
                write(&*member, &mut entry);
                members.push(entry);
            }
            key.push(b'{');
            while let Some(entry) = members.pop() {
                key.extend_from_slice(&entry);
            }
            key.push(b'}');
        }
    }
}

fn write_text(text: &str, key: &mut Vec<u8>) {
    key.push(b'"');
    key.extend_from_slice(text.as_bytes());
    // UTF-8 never holds this byte.
    key.push(0xff);
}
