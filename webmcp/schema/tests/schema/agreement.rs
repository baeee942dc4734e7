//! The published schema, serde with validator's own derive, and `read_input` give one verdict.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use suprnova_webmcp_macros::{tool_input, tool_output, tool_schema};
use suprnova_webmcp_schema::{ToolInput, output_schema, read_input};
use validator::Validate;

use crate::random;

static LETTERS: LazyLock<Regex> = LazyLock::new(|| Regex::new("^[a-z]*$").unwrap());

#[tool_schema]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "a", rename_all = "lowercase")]
enum Tagged {
    A { b: u8 },
    Ab,
}

#[tool_schema]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Number(i8),
    Flag { b: bool },
}

#[tool_schema]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum External {
    A,
    B(u8),
}

#[tool_input]
#[tool_output]
#[derive(Debug, PartialEq, Validate)]
#[serde(deny_unknown_fields)]
struct Tree {
    #[validate(range(exclusive_min = 0, exclusive_max = 4))]
    a: u16,
    #[validate(nested)]
    #[serde(default)]
    b: Vec<Tree>,
}

#[tool_input]
#[tool_output]
#[derive(Debug, PartialEq, Validate)]
struct Flat {
    #[validate(length(min = 1, max = 2))]
    text: String,
}

#[tool_input]
#[tool_output]
#[derive(Debug, PartialEq, Validate)]
#[serde(rename_all = "camelCase")]
struct Everything {
    signed_wide: i64,
    unsigned_wide: u64,
    medium: Option<i32>,
    positive: NonZeroU8,
    #[validate(range(min = 0.5, exclusive_max = 3.0))]
    share: f64,
    #[validate(regex(path = *LETTERS), contains(pattern = "b"))]
    word: Option<String>,
    #[validate(length(max = 1))]
    map: BTreeMap<String, bool>,
    set: BTreeSet<char>,
    pair: (u8, Option<bool>),
    tagged: Tagged,
    untagged: Untagged,
    external: External,
    #[validate(nested)]
    tree: Tree,
    #[serde(flatten)]
    #[validate(nested)]
    flat: Flat,
}

fn valid() -> Value {
    json!({
        "signedWide": 1, "unsignedWide": 1, "medium": 1, "positive": 1, "share": 1, "word": "ab",
        "map": {"a": true}, "set": ["a"], "pair": [1, null], "tagged": {"a": "a", "b": 1},
        "untagged": {"b": true}, "external": {"b": 1}, "tree": {"a": 1, "b": [{"a": 2}]}, "text": "a",
    })
}

/// Replaces or removes one value, somewhere below `value`.
fn mutate(rng: &mut Rng, value: &mut Value) {
    let child = match value {
        Value::Object(members) => {
            let key = rng.choice(members.keys()).unwrap().clone();
            if rng.u8(..10) == 0 {
                members.remove(&key);
                return;
            }
            &mut members[&key]
        }
        Value::Array(items) => rng.choice(items).unwrap(),
        _ => unreachable!(),
    };
    if (child.is_object() || child.is_array()) && rng.bool() {
        mutate(rng, child);
    } else {
        let depth = u8::from(rng.u8(..3) == 0);
        *child = random::value(rng, depth);
    }
}

fn plainly_read(value: &Value) -> Option<Everything> {
    let input = Everything::deserialize(value).ok()?;
    input.validate().is_ok().then_some(input)
}

#[test]
fn schema_serde_and_validator_agree_on_generated_values() {
    let published = jsonschema::draft202012::new(Everything::input_schema()).unwrap();
    let written = jsonschema::draft202012::new(&output_schema::<Everything>()).unwrap();
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..8000 {
        let mut value = valid();
        mutate(&mut Rng::with_seed(seed), &mut value);
        let (ours, plain) = (
            read_input::<Everything>(value.clone()),
            plainly_read(&value),
        );
        let context = || format!("seed {seed}\n{value}\n{ours:?}");
        let Ok(input) = &ours else {
            refused += 1;
            assert!(!published.is_valid(&value), "{}", context());
            // serde alone also takes a struct as an array, a set with repeats and `{"a": null}` for "a".
            let lenient = ["tree", "tagged", "untagged"]
                .iter()
                .any(|key| value[key].is_array())
                || value["tree"]["b"][0].is_array()
                || value["set"].as_array().is_some_and(|set| set.len() > 1)
                || value["external"] == json!({"a": null});
            assert!(plain.is_none() || lenient, "{}", context());
            continue;
        };
        accepted += 1;
        assert!(input.validate().is_ok(), "{}", context());
        assert!(plain.is_none_or(|plain| plain == *input), "{}", context());
        assert!(written.is_valid(&json!(input)), "{}", context());

        // Beyond the published schema, only a stringified number and a stray null get through.
        let text = value.to_string();
        let mended = text.contains("\"1\"") || text.matches("null").count() > 1;
        assert!(published.is_valid(&value) || mended, "{}", context());
    }
    assert!(
        accepted > 1000 && refused > 1000,
        "{accepted} and {refused}"
    );
}
