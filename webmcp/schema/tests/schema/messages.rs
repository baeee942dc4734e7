//! What an agent is told about an input.

use serde_json::{Value, json};
use suprnova_webmcp_schema::{FieldErrors, check, unenforced_keywords};

use crate::lines;

fn told(schema: &Value, value: Value) -> Vec<String> {
    check(schema, &value)
        .err()
        .map_or_else(Vec::new, |errors| lines(&errors))
}

#[test]
fn each_keyword_says_what_it_wants() {
    let cases = [
        (
            json!({"type": ["integer", "null"]}),
            json!(1.5),
            "Must be an integer or null.",
        ),
        (
            json!({"enum": ["a", 1]}),
            json!(true),
            "Must be \"a\" or 1.",
        ),
        (json!({"enum": ["a", 1]}), json!("b"), "Must be \"a\" or 1."),
        (
            json!({"exclusiveMinimum": 0.5}),
            json!(0.5),
            "Must be greater than 0.5.",
        ),
        (
            json!({"minLength": 1}),
            json!(""),
            "Must have at least 1 character.",
        ),
        (
            json!({"maxItems": 0}),
            json!([1]),
            "Must have at most 0 items.",
        ),
        (
            json!({"multipleOf": 0.01}),
            json!(19.995),
            "Must be a multiple of 0.01.",
        ),
        (
            json!({"uniqueItems": true}),
            json!([{"a": 1}, {"a": 1.0}]),
            "Must not repeat an item.",
        ),
        (
            json!({"$ref": "#"}),
            json!(1),
            "Must not refer to itself without end.",
        ),
    ];
    for (schema, value, message) in cases {
        assert_eq!(told(&schema, value), [format!("$: {message}")]);
    }
}

#[test]
fn decimal_steps_are_met_despite_binary_floats() {
    for cents in 0..10_000 {
        let price: Value =
            serde_json::from_str(&format!("{}.{:02}", cents / 100, cents % 100)).unwrap();
        assert_eq!(
            told(&json!({"multipleOf": 0.01}), price),
            [""; 0],
            "{cents}"
        );
    }
}

#[test]
fn an_unknown_field_is_told_the_known_ones() {
    let schema = json!({"properties": {"body": {}, "title": {}}, "additionalProperties": false});
    let expected = ["titel: This field is not allowed. The fields are: body, title."];
    assert_eq!(told(&schema, json!({"titel": 1})), expected);
}

#[test]
fn a_union_reports_the_branch_that_was_meant_or_lists_them_all() {
    let variant = |tag, field: &str| {
        json!({
            "type": "object",
            "properties": {"kind": {"const": tag}, field: {"type": "integer"}},
            "required": ["kind", field],
        })
    };
    let schema =
        json!({"oneOf": [{"const": "all"}, variant("page", "number"), variant("note", "id")]});
    assert_eq!(
        told(&schema, json!({"kind": "note", "id": true})),
        ["id: Must be an integer."]
    );
    assert_eq!(
        told(&schema, json!({"kind": "page"})),
        ["number: This field is required."]
    );
    let forms = "$: Must be \"all\" or an object with {kind: \"page\", number} \
                 or an object with {kind: \"note\", id}.";
    for value in [json!({"kind": "tag"}), json!("some"), json!(1)] {
        assert_eq!(told(&schema, value), [forms]);
    }
}

#[test]
fn a_key_that_the_caller_chose_stays_one_short_step() {
    let schema = json!({"additionalProperties": {"additionalProperties": {"type": "null"}}});
    let value = json!({"map": {"a.b": 1, "x\ny\"": 1, "é".repeat(500): 1}, "$": {"": 1}});
    let paths = [
        "[\"$\"][\"\"]".into(),
        format!("map.{}…", "é".repeat(32)),
        "map[\"a.b\"]".into(),
        "map[\"x y\\\"\"]".into(),
    ];
    assert_eq!(
        told(&schema, value),
        paths.map(|path| path + ": Must be null.")
    );
}

#[test]
fn errors_read_as_text_and_serialize_by_field() {
    let mut errors = FieldErrors::new();
    errors.push("a[0]", "One.");
    errors.push("", "Two.");
    errors.push("a[0]", "Three.");
    assert_eq!(
        errors.to_string(),
        "The input is invalid.\na[0]: One.\n$: Two.\na[0]: Three."
    );
    let fields = json!({"a[0]": ["One.", "Three."], "$": ["Two."]});
    assert_eq!(
        json!(errors),
        json!({"message": "The input is invalid.", "errors": fields})
    );
}

#[test]
fn keywords_that_hold_nothing_back_are_listed_once() {
    let schema = json!({
        "title": "A", "x-mine": 1, "$defs": {},
        "properties": {
            "a": {"format": "email", "minlength": 1},
            "b": {"format": "date", "pattern": "("},
            "c": {"$ref": "other.json", "minlength": 1, "unevaluatedItems": false},
            "d": {"type": "text", "required": true, "exclusiveMinimum": true},
            "format": {"const": {"unknown": 1}},
        },
    });
    let mut listed = unenforced_keywords(&schema);
    listed.sort();
    let expected = "$ref exclusiveMinimum format minlength pattern required type unevaluatedItems";
    assert_eq!(listed.join(" "), expected);
}
