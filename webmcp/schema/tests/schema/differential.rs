//! The check against an independent implementation, the jsonschema crate.

use fastrand::Rng;
use serde_json::{Value, json};
use suprnova_webmcp_schema::Schema;

use crate::random::{self, KEYS, pick};

fn keys(rng: &mut Rng) -> Value {
    KEYS.into_iter().filter(|_| rng.u8(..3) == 0).collect()
}

fn pattern(rng: &mut Rng) -> Value {
    pick(
        rng,
        json!(["^a", "b$", "^\\d+$", "^\\w*$", "^.{2}$", "\\s"]),
    )
}

/// A reference is written only `inside` a member or item, so that no loop is endless.
fn schema(rng: &mut Rng, depth: u8, inside: bool) -> Value {
    if rng.u8(..12) == 0 {
        return rng.bool().into();
    }
    let mut keywords = json!({});
    for _ in 0..rng.u8(1..4) {
        let (keyword, value) = match rng.bool() && depth > 0 {
            true => applicator(rng, depth - 1, inside),
            false => assertion(rng, inside),
        };
        keywords[keyword] = value;
        if keyword == "if" {
            keywords["then"] = schema(rng, depth - 1, inside);
            keywords["else"] = schema(rng, depth - 1, inside);
        }
    }
    keywords
}

fn assertion(rng: &mut Rng, inside: bool) -> (&'static str, Value) {
    let bounds = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
    let sizes = [
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "minProperties",
        "maxProperties",
        "minContains",
        "maxContains",
    ];
    match rng.u8(..if inside { 15 } else { 13 }) {
        0 => (
            "type",
            pick(
                rng,
                json!([
                    "object", "array", "string", "number", "integer", "boolean", "null"
                ]),
            ),
        ),
        1 => (
            "type",
            pick(
                rng,
                json!([
                    ["integer", "null"],
                    ["object", "array"],
                    ["string", "number"]
                ]),
            ),
        ),
        2 => (
            "enum",
            (0..rng.u8(1..5)).map(|_| random::value(rng, 1)).collect(),
        ),
        3 => ("const", random::value(rng, 1)),
        4 | 5 => (rng.choice(bounds).unwrap(), random::number(rng)),
        6 | 7 => (rng.choice(sizes).unwrap(), rng.u8(..4).into()),
        8 => ("multipleOf", pick(rng, json!([2, 3, 0.5, 0.25]))),
        9 => ("pattern", pattern(rng)),
        10 => ("uniqueItems", rng.bool().into()),
        11 => ("required", keys(rng)),
        12 => ("dependentRequired", random::object(rng, keys)),
        _ => ("$ref", pick(rng, json!(["#", "#/$defs/a~1b%20c"]))),
    }
}

fn applicator(rng: &mut Rng, depth: u8, inside: bool) -> (&'static str, Value) {
    let list = |rng: &mut Rng, inside| {
        (0..rng.u8(1..4))
            .map(|_| schema(rng, depth, inside))
            .collect()
    };
    let below = [
        "items",
        "contains",
        "additionalProperties",
        "unevaluatedProperties",
        "propertyNames",
    ];
    match rng.u8(..12) {
        0..3 => (
            rng.choice(["allOf", "anyOf", "oneOf"]).unwrap(),
            list(rng, inside),
        ),
        3 => (
            rng.choice(["not", "if"]).unwrap(),
            schema(rng, depth, inside),
        ),
        4 => (
            "dependentSchemas",
            random::object(rng, |rng| schema(rng, depth, inside)),
        ),
        5 | 6 => (
            "properties",
            random::object(rng, |rng| schema(rng, depth, true)),
        ),
        7 => (
            "patternProperties",
            json!({pattern(rng).as_str().unwrap(): schema(rng, depth, true)}),
        ),
        8 => ("prefixItems", list(rng, true)),
        _ => (rng.choice(below).unwrap(), schema(rng, depth, true)),
    }
}

#[test]
fn generated_schemas_and_values_get_the_same_verdict_as_from_jsonschema() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let mut document = schema(rng, 3, false);
        if document.is_object() {
            document["$defs"] = json!({"a/b c": schema(rng, 2, false)});
        }
        let theirs = jsonschema::draft202012::new(&document).unwrap();
        let ours = Schema::new(&document);
        assert_eq!(ours.unenforced_keywords(), [""; 0], "{document}");
        for _ in 0..30 {
            let value = random::value(rng, 3);
            let verdict = ours.check(&value);
            let context = || format!("seed {seed}\n{document}\n{value}\n{verdict:?}");
            assert_eq!(verdict.is_ok(), theirs.is_valid(&value), "{}", context());
            *(if verdict.is_ok() {
                &mut accepted
            } else {
                &mut refused
            }) += 1;

            let mut read = value.clone();
            match ours.read(&mut read) {
                Ok(()) => assert!(theirs.is_valid(&read), "{}", context()),
                Err(_) => assert!(verdict.is_err(), "converting spoiled {}", context()),
            }
        }
    }
    assert!(
        accepted > 10_000 && refused > 10_000,
        "{accepted} and {refused}"
    );
}
