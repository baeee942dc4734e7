//! Seeded JSON values, from pools small enough that they often meet a schema's edges.

use fastrand::Rng;
use serde_json::{Value, json};

pub(crate) const KEYS: [&str; 4] = ["a", "b", "ab", "1"];

pub(crate) fn pick(rng: &mut Rng, pool: Value) -> Value {
    rng.choice(pool.as_array().unwrap()).unwrap().clone()
}

pub(crate) fn number(rng: &mut Rng) -> Value {
    let small = json!([-1, 0, -0.0, 0.5, 1, 1.0, 1.5, 2, 3, 3.0, 4, 6, 255, 256]);
    let large = json!([
        i64::MIN,
        i64::MIN + 1,
        i64::MAX - 1,
        i64::MAX,
        1_u64 << 63,
        u64::MAX - 1,
        u64::MAX,
        1e30
    ]);
    let pool = if rng.u8(..6) == 0 { large } else { small };
    pick(rng, pool)
}

pub(crate) fn value(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 5 } else { 11 }) {
        0 => pick(rng, json!([null, true, false])),
        1 | 2 => number(rng),
        3 | 4 => pick(rng, json!(["", "a", "ab", "abc", "é😀", "1", "٣", "b a"])),
        5..8 => (0..rng.u8(..4)).map(|_| value(rng, depth - 1)).collect(),
        _ => object(rng, |rng| value(rng, depth - 1)),
    }
}

pub(crate) fn object(rng: &mut Rng, mut member: impl FnMut(&mut Rng) -> Value) -> Value {
    let keys: Vec<_> = KEYS.into_iter().filter(|_| rng.u8(..5) < 2).collect();
    keys.into_iter().map(|key| (key, member(rng))).collect()
}
