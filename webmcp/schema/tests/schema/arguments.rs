//! What clients really send: stringified values, nulls, aliases and floats for integers.

use std::net::Ipv4Addr;

use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use suprnova_webmcp_macros::{tool_input, tool_schema};
use suprnova_webmcp_schema::{
    Schema, ToolInput, convert, enforced_schema, read_input, read_input_with,
};

use crate::{lines, refusal};

#[tool_input]
#[derive(Debug, Default, PartialEq)]
#[serde(default)]
struct Draft {
    #[validate(range(max = 50))]
    #[serde(alias = "max")]
    limit: Option<u32>,
    draft: bool,
    tags: Vec<String>,
    title: String,
    id: i64,
    hosts: Vec<Ipv4Addr>,
}

fn draft(arguments: Value) -> Draft {
    read_input(arguments).unwrap()
}

#[test]
fn a_string_is_converted_only_where_the_schema_excludes_strings() {
    let stringified =
        draft(json!({"limit": "7", "draft": "true", "tags": "[\"a\"]", "title": "12"}));
    assert_eq!(
        stringified,
        draft(json!({"limit": 7, "draft": true, "tags": ["a"], "title": "12"}))
    );
    assert_eq!(stringified.title, "12");
    assert_eq!(draft(json!("{\"limit\": \"7\"}")).limit, Some(7));

    let either = json!({"anyOf": [{"type": "integer"}, {"type": "string"}]});
    assert_eq!(convert(&either, json!("7")), "7");
    assert_eq!(convert(&json!({}), json!("7")), "7");
}

#[test]
fn a_string_that_does_not_parse_exactly_is_refused() {
    for text in [
        "1.5", "", " 7", "7 ", "07", "+7", "7px", "true", "\"7\"", "0x7",
    ] {
        assert_eq!(
            refusal::<Draft>(json!({"limit": text})),
            ["limit: Must be an integer."],
            "{text}"
        );
    }
    assert_eq!(
        refusal::<Draft>(json!({"title": 12})),
        ["title: Must be a string."]
    );
}

#[test]
fn a_converted_value_is_still_checked() {
    assert_eq!(
        refusal::<Draft>(json!({"limit": "51"})),
        ["limit: Must be at most 50."]
    );
    assert_eq!(
        refusal::<Draft>(json!({"tags": "[1]"})),
        ["tags[0]: Must be a string."]
    );
}

#[test]
fn integers_keep_every_digit_or_are_refused() {
    assert_eq!(draft(json!({"limit": 7.0})).limit, Some(7));
    for id in [i64::MIN, i64::MAX, (1 << 53) + 1] {
        assert_eq!(draft(json!({"id": id})).id, id);
        assert_eq!(draft(json!({"id": id.to_string()})).id, id);
    }
    assert_eq!(
        refusal::<Draft>(json!({"id": 1_u64 << 63})),
        ["id: Must be at most 9223372036854775807."]
    );
    for rounded in ["9007199254740993.0", "-9223372036854775809"] {
        let number: Value = serde_json::from_str(rounded).unwrap();
        assert!(refusal::<Draft>(json!({"id": number}))[0].starts_with("id: "));
        assert_eq!(
            refusal::<Draft>(json!({"id": rounded})),
            ["id: Must be an integer."]
        );
    }
}

#[test]
fn a_number_too_large_for_its_float_is_refused() {
    #[tool_input]
    struct Input {
        _weight: f32,
    }

    assert!(refusal::<Input>(json!({"_weight": 1e39}))[0].starts_with("_weight: Must be at most"));
}

#[test]
fn null_for_a_field_with_a_default_is_the_default() {
    assert_eq!(
        draft(json!({"tags": null, "title": null, "limit": "null"})),
        Draft::default()
    );
}

#[test]
fn null_is_published_and_kept_where_it_differs_from_absence() {
    fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<u8>>, D::Error> {
        Deserialize::deserialize(value).map(Some)
    }
    fn ten() -> Option<u8> {
        Some(10)
    }
    #[tool_input]
    struct Patch {
        #[serde(default, deserialize_with = "present")]
        due: Option<Option<u8>>,
        #[serde(default = "ten")]
        limit: Option<u8>,
        #[serde(deserialize_with = "Option::deserialize")]
        owner: Option<u8>,
    }

    for name in ["due", "limit", "owner"] {
        assert_eq!(
            Patch::input_schema()["properties"][name]["anyOf"][1],
            json!({"type": "null"})
        );
    }
    let cleared: Patch = read_input(json!({"due": null, "limit": null, "owner": null})).unwrap();
    assert_eq!(
        (cleared.due, cleared.limit, cleared.owner),
        (Some(None), None, None)
    );
    let kept: Patch = read_input(json!({"owner": "3"})).unwrap();
    assert_eq!(
        (kept.due, kept.limit, kept.owner),
        (None, Some(10), Some(3))
    );
    assert_eq!(
        refusal::<Patch>(json!({})),
        ["owner: This field is required."]
    );
}

#[test]
fn an_alias_is_read_and_checked_as_its_field() {
    #[tool_input]
    #[serde(deny_unknown_fields)]
    struct Strict {
        #[serde(alias = "q")]
        query: String,
    }

    assert_eq!(read_input::<Strict>(json!({"q": "a"})).unwrap().query, "a");
    assert_eq!(draft(json!({"max": "7"})).limit, Some(7));
    assert_eq!(
        refusal::<Draft>(json!({"max": -1})),
        ["limit: Must be at least 0."]
    );
    assert_eq!(
        refusal::<Draft>(json!({"max": 1, "limit": 2})),
        ["$: Cannot be read: duplicate field `limit`"]
    );
}

#[test]
fn a_union_is_converted_by_the_branch_that_its_tag_names() {
    #[tool_schema]
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "by")]
    enum Find {
        Id { key: u8, page: Option<u8> },
        Name { key: String },
    }
    #[tool_input]
    struct Input {
        find: Vec<Find>,
    }

    let find =
        json!([{"by": "Id", "key": "7", "page": null}, "{\"by\": \"Name\", \"key\": \"7\"}"]);
    let expected = [
        Find::Id { key: 7, page: None },
        Find::Name { key: "7".into() },
    ];
    assert_eq!(
        read_input::<Input>(json!({"find": find})).unwrap().find,
        expected
    );
}

#[test]
fn what_only_the_deserializer_refuses_is_named_by_its_path_on_any_host() {
    let arguments = json!({"hosts": ["127.0.0.1", "here"], "limit": "7"});
    let expected = ["hosts[1]: Cannot be read: invalid IPv4 address syntax"];
    assert_eq!(refusal::<Draft>(arguments.clone()), expected);

    let schema = Schema::new(&enforced_schema::<Draft>());
    let errors = read_input_with::<Draft, _, _>(&schema, arguments, |value| value).unwrap_err();
    assert_eq!(lines(&errors), expected);
}
