//! Inputs that are large or deep. Work that grew faster than they do would not end.
#![allow(dead_code)]

use serde::Deserialize;
use serde_json::{Value, json};
use suprnova_webmcp_macros::{tool_input, tool_schema};
use suprnova_webmcp_schema::{MAX_DEPTH, MAX_FIELD_ERRORS, Schema, check};

use crate::{lines, refusal};

fn nested(depth: usize, leaf: Value) -> Value {
    (0..depth).fold(leaf, |inner, _| json!({"next": inner, "b": 1}))
}

#[test]
fn nesting_past_the_limit_is_refused_whatever_the_schema() {
    assert_eq!(check(&json!({}), &nested(MAX_DEPTH, json!(1))), Ok(()));
    let errors = check(&json!({}), &nested(MAX_DEPTH + 1, json!(1))).unwrap_err();
    assert_eq!(lines(&errors), ["$: Must nest at most 64 levels deep."]);
}

#[test]
fn a_string_cannot_smuggle_nesting_past_the_limit() {
    let schema = Schema::new(&json!({"type": "object", "properties": {"next": {"$ref": "#"}}}));
    let stringified = |depth| nested(40, nested(depth, json!({})).to_string().into());
    assert_eq!(schema.read(&mut stringified(20)), Ok(()));
    assert!(schema.read(&mut stringified(30)).is_err());
}

#[test]
fn branches_that_all_recurse_are_walked_once() {
    let branch = |key| json!({"properties": {"next": {"$ref": "#"}, "n": {"type": "integer"}}, "required": [key]});
    let unions = [
        json!({"anyOf": [branch("a"), branch("b")]}),
        json!({"oneOf": [branch("a"), branch("b")], "unevaluatedProperties": true}),
        json!({"allOf": [branch("b"), branch("b")]}),
    ];
    for union in unions {
        let schema = Schema::new(&union);
        let mut mendable = nested(MAX_DEPTH - 1, json!({"b": 1, "n": "7"}));
        assert_eq!(schema.read(&mut mendable), Ok(()));
        let errors = schema
            .read(&mut nested(MAX_DEPTH - 1, json!({"b": 1, "n": "x"})))
            .unwrap_err();
        assert!(errors.len() <= 2 && lines(&errors)[0].ends_with("next.n: Must be an integer."));
    }
}

#[test]
fn an_invalid_recursive_input_never_reaches_serdes_backtracking() {
    #[tool_schema]
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Chain {
        A { next: Box<Chain>, a: u8 },
        B { next: Box<Chain>, b: u8 },
        End(bool),
    }
    #[tool_input]
    struct Input {
        next: Chain,
    }

    assert_eq!(refusal::<Input>(nested(3, json!(true))), [""; 0]);
    assert_eq!(refusal::<Input>(nested(60, json!(1))).len(), 1);
}

#[test]
fn a_long_list_is_searched_for_repeats() {
    let schema = json!({"uniqueItems": true});
    let mut items: Vec<Value> = (0..100_000).map(Value::from).collect();
    assert_eq!(check(&schema, &json!(items)), Ok(()));
    items.push(json!(50_000.0));
    assert!(check(&schema, &json!(items)).is_err());
}

#[test]
fn errors_are_bounded_and_say_so() {
    let errors = check(
        &json!({"items": {"type": "string"}}),
        &json!(vec![1; 10_000]),
    )
    .unwrap_err();
    assert_eq!(errors.len(), MAX_FIELD_ERRORS);
    assert!(
        errors
            .to_string()
            .ends_with("[31]: Must be a string.\nMore errors are not listed.")
    );
}
