//! The quick form: each property on its seeds, and on seeded changes to them.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use fastrand::Rng;

const CASES: u64 = 600;
const PIECES: [&str; 16] = [
    "\"", "\\", "\n", "\0", "/", "..", "%2f", "%", "@", "#", "é", "\u{202e}", "null", "{}",
    "-1e999", "\\ud800",
];

fn change(rng: &mut Rng, seeds: &[Vec<u8>]) -> Vec<u8> {
    let pick = |rng: &mut Rng| rng.choice(seeds).unwrap().clone();
    let mut input = pick(rng);
    for _ in 0..rng.u8(1..3) {
        let start = rng.usize(..=input.len());
        let end = input.len().min(start + rng.usize(..3));
        let put = match rng.u8(..4) {
            0 => vec![rng.u8(..)],
            1 => Vec::new(),
            2 => rng.choice(PIECES).unwrap().into(),
            _ => pick(rng).into_iter().skip(start).take(12).collect(),
        };
        input.splice(start..end, put);
    }
    input
}

fn check(name: &str, property: fn(&[u8]) -> bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("seeds")
        .join(name);
    let files = fs::read_dir(folder).unwrap();
    let mut seeds: Vec<_> = files
        .map(|file| fs::read(file.unwrap().path()).unwrap())
        .collect();
    seeds.sort();
    let changed = (0..CASES).map(|seed| change(&mut Rng::with_seed(seed), &seeds));
    let mut verdicts = Vec::new();
    for input in seeds.iter().cloned().chain(changed) {
        let verdict = catch_unwind(|| property(&input));
        verdicts.push(verdict.unwrap_or_else(|_| panic!("on {}", input.escape_ascii())));
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

macro_rules! properties {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name), crate::$name);
        }
    )*};
}

properties!(
    arguments, envelopes, headers, messages, paths, redirects, schemas, tokens
);
