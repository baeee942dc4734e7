//! A number type's bounds in place of its format, which is no part of JSON Schema.

use serde_json::{Number, Value};

use super::{Keywords, Purpose, remove, set, text};

/// JSON readers hold no integer beyond 64 bits, so the 128-bit types stop there too.
const INTEGERS: [(&str, i64, u64); 12] = [
    ("int8", i8::MIN as i64, i8::MAX as u64),
    ("int16", i16::MIN as i64, i16::MAX as u64),
    ("int32", i32::MIN as i64, i32::MAX as u64),
    ("int64", i64::MIN, i64::MAX as u64),
    ("int128", i64::MIN, u64::MAX),
    ("int", isize::MIN as i64, isize::MAX as u64),
    ("uint8", 0, u8::MAX as u64),
    ("uint16", 0, u16::MAX as u64),
    ("uint32", 0, u32::MAX as u64),
    ("uint64", 0, u64::MAX),
    ("uint128", 0, u64::MAX),
    ("uint", 0, usize::MAX as u64),
];

pub(super) fn replace_format(keywords: &mut Keywords, purpose: Purpose) {
    let format = text(keywords, "format");
    match INTEGERS.iter().find(|entry| entry.0 == format) {
        Some(_) if purpose == Purpose::Output && format.ends_with("128") => {}
        Some(&(_, min, max)) => limit(keywords, min.into(), max.into()),
        // serde would read a larger number as infinity.
        None if format == "float" && purpose != Purpose::Output => {
            limit(keywords, (-3.4e38).into(), 3.4e38.into());
        }
        None if matches!(format, "float" | "double" | "ip") || format.starts_with("partial-") => {}
        None => return,
    }
    remove(keywords, "format");
}

pub(super) fn limit(keywords: &mut Keywords, min: Value, max: Value) {
    tighten(keywords, "minimum", min);
    tighten(keywords, "maximum", max);
}

/// Sets a bound, unless the schema has a stricter one.
pub(super) fn tighten(keywords: &mut Keywords, keyword: &str, bound: Value) {
    let upper = keyword.starts_with("max") || keyword == "exclusiveMaximum";
    let old = keywords.get(keyword).and_then(Value::as_number);
    let stricter = bound
        .as_number()
        .is_some_and(|new| old.is_none_or(|old| is_less(new, old) == upper));
    if stricter {
        set(keywords, keyword, bound);
    }
}

/// [`crate::Number`] would link 128-bit float conversions into a browser's module.
fn is_less(a: &Number, b: &Number) -> bool {
    match (a.as_i128(), b.as_i128()) {
        (Some(a), Some(b)) => a < b,
        _ => a.as_f64() < b.as_f64(),
    }
}
