//! The schemas that clients are shown.
#![allow(dead_code)]

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Value, json};
use suprnova_webmcp_macros::{tool_input, tool_output, tool_schema};
use suprnova_webmcp_schema::{ToolInput, check, input_problems, output_schema, read_input};

use crate::refusal;

/// How to sort.
#[tool_schema]
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Order {
    /// Newest first.
    Newest,
    TopRated,
}

#[tool_input]
struct Page {
    size: u8,
}

/// A search.
#[tool_input]
struct Search {
    order: Option<Order>,
    /// Which page.
    page: Page,
    limit: Option<u32>,
    extra: Value,
}

#[test]
fn nested_types_are_inlined_and_state_their_types() {
    let expected = json!({
        "type": "object",
        "description": "A search.",
        "required": ["page", "extra"],
        "properties": {
            "order": {
                "type": "string",
                "enum": ["top_rated", "newest"],
                "description": "How to sort.\n- `newest`: Newest first.",
            },
            "page": {
                "type": "object",
                "description": "Which page.",
                "required": ["size"],
                "properties": {"size": {"type": "integer", "minimum": 0, "maximum": 255}},
            },
            "limit": {"type": "integer", "minimum": 0, "maximum": u32::MAX},
            "extra": {},
        },
    });
    assert_eq!(Search::input_schema(), &expected);
    assert!(std::ptr::eq(Search::input_schema(), Search::input_schema()));
    assert_eq!(input_problems::<Search>(), [""; 0]);
}

#[test]
fn an_optional_field_accepts_null_and_a_required_one_does_not() {
    let search: Search =
        read_input(json!({"page": {"size": 1}, "limit": null, "order": null, "extra": null}))
            .unwrap();
    assert!(search.limit.is_none() && search.order.is_none());
    assert_eq!(
        refusal::<Search>(json!({"page": null, "extra": 1})),
        ["page: Must be an object with {size}."]
    );
}

#[test]
fn no_input_is_an_object_with_properties() {
    #[tool_input]
    struct Unit;
    #[tool_input]
    struct Empty {}

    let expected = json!({"type": "object", "properties": {}});
    assert_eq!(
        (Unit::input_schema(), Empty::input_schema()),
        (&expected, &expected)
    );
    for arguments in [json!({}), json!(null), json!({"stray": 1})] {
        assert!(
            read_input::<Unit>(arguments.clone()).is_ok() && read_input::<Empty>(arguments).is_ok()
        );
    }
    assert_eq!(refusal::<Unit>(json!([])), ["$: Must be an object."]);
}

#[test]
fn a_flattened_enum_is_a_problem_that_says_to_nest_it() {
    #[tool_schema]
    #[derive(Deserialize)]
    #[serde(tag = "kind")]
    enum Target {
        Note { id: u8 },
        All,
    }
    #[tool_input]
    struct Input {
        #[serde(flatten)]
        target: Target,
    }

    let problems = input_problems::<Input>();
    assert!(
        matches!(&problems[..], [problem] if problem.contains("nest the enum")),
        "{problems:?}"
    );
}

#[test]
fn only_a_recursive_type_has_a_reference() {
    #[tool_input]
    struct Folder {
        parent: Option<Box<Folder>>,
    }
    #[tool_input]
    struct Move {
        to: Folder,
    }

    let (root, nested) = (Folder::input_schema(), Move::input_schema());
    for folder in [root, &root["$defs"]["Folder"], &nested["$defs"]["Folder"]] {
        let parent = &folder["properties"]["parent"];
        assert_eq!(parent, &json!({"$ref": "#/$defs/Folder", "type": "object"}));
    }
    assert_eq!(
        refusal::<Move>(json!({"to": {"parent": {"parent": {"parent": 3}}}})),
        ["to.parent.parent.parent: Must be an object."]
    );
}

#[test]
fn no_schema_is_a_boolean_or_lists_types() {
    #[tool_input]
    #[serde(deny_unknown_fields)]
    struct Input {
        any: Vec<Value>,
        gaps: Vec<Option<bool>>,
        pair: (bool, Value),
        set: BTreeSet<char>,
    }

    let properties = &Input::input_schema()["properties"];
    assert_eq!(properties["any"]["items"], json!({}));
    assert_eq!(
        properties["gaps"]["items"],
        json!({"anyOf": [{"type": "boolean"}, {"type": "null"}]})
    );
    assert_eq!(
        properties["pair"]["prefixItems"],
        json!([{"type": "boolean"}, {}])
    );
    assert_eq!(properties["set"]["uniqueItems"], true);
    assert_eq!(Input::input_schema()["additionalProperties"], false);
}

#[test]
fn rules_are_published_as_keywords() {
    const MOST: u64 = 3;
    #[tool_input]
    struct Input {
        #[validate(range(exclusive_min = 0.0, exclusive_max = 1.0))]
        share: Option<f64>,
        #[validate(length(min = 1, max = MOST, message = "private"))]
        labels: BTreeMap<String, bool>,
        #[validate(required(message = "private"), email, contains(pattern = "."))]
        #[serde(alias = "private")]
        email: Option<String>,
    }

    let expected = json!({
        "type": "object",
        "required": ["labels", "email"],
        "properties": {
            "share": {"type": "number", "exclusiveMinimum": 0.0, "exclusiveMaximum": 1.0},
            "labels": {
                "type": "object",
                "additionalProperties": {"type": "boolean"},
                "minProperties": 1,
                "maxProperties": 3,
            },
            "email": {"type": "string", "format": "email", "pattern": "\\."},
        },
    });
    assert_eq!(Input::input_schema(), &expected);
}

#[test]
fn an_output_describes_what_is_serialized() {
    #[tool_output]
    #[tool_input]
    #[derive(Default)]
    struct Note {
        /// The title.
        #[validate(required, length(min = 1))]
        title: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
        #[serde(skip_serializing)]
        secret: bool,
        #[serde(rename(serialize = "score"))]
        points: f32,
    }

    let schema = output_schema::<Note>();
    let expected = json!({
        "type": "object",
        "required": ["title", "score"],
        "properties": {
            "title": {"description": "The title.", "anyOf": [{"type": "string"}, {"type": "null"}]},
            "tags": {"type": "array", "items": {"type": "string"}},
            "score": {"type": "number"},
        },
    });
    assert_eq!(schema, expected);
    assert_eq!(check(&schema, &json!(Note::default())), Ok(()));
    assert_eq!(Note::input_schema()["properties"]["title"]["minLength"], 1);
}

#[test]
fn an_output_may_be_generic_borrowed_or_no_object() {
    #[tool_output]
    struct List<'a, T> {
        items: &'a [T],
    }

    let items = &output_schema::<List<bool>>()["properties"]["items"];
    assert_eq!(
        items,
        &json!({"type": "array", "items": {"type": "boolean"}})
    );
    assert_eq!(output_schema::<Value>(), json!({}));
    let nullable = json!({"anyOf": [{"type": "string"}, {"type": "null"}]});
    assert_eq!(output_schema::<Option<String>>(), nullable);
}

#[test]
fn a_header_field_is_published_within_the_safe_integers() {
    #[tool_input]
    struct Input {
        #[tool(header = "Tenant")]
        tenant: Option<u64>,
    }
    #[tool_input]
    struct Misplaced {
        list: Vec<Input>,
        #[tool(header = "Share")]
        share: f64,
    }
    #[tool_input]
    struct Twice {
        from: Input,
        to: Input,
    }

    let expected = json!({"type": "integer", "minimum": 0, "maximum": (1_u64 << 53) - 1, "x-mcp-header": "Tenant"});
    assert_eq!(Input::input_schema()["properties"]["tenant"], expected);
    assert_eq!(input_problems::<Input>(), [""; 0]);
    let problems = input_problems::<Misplaced>().join("\n");
    assert!(
        problems.contains("`Tenant` of `Misplaced` is inside a list"),
        "{problems}"
    );
    assert!(
        problems.contains("`Share` of `Misplaced` must be on a string"),
        "{problems}"
    );
    assert!(input_problems::<Twice>()[0].contains("is used twice"));
}

#[test]
fn a_hand_written_schema_is_published_untouched_and_enforced() {
    fn contact() -> Value {
        json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "type": "object",
            "$defs": {"digits": {"$anchor": "digits", "type": "string", "pattern": "^\\d+$"}},
            "properties": {"by": {"enum": ["phone", "post"]}, "phone": {"$ref": "#/$defs/digits"}},
            "allOf": [{"if": {"properties": {"by": {"const": "phone"}}}, "then": {"required": ["phone"]}}],
            "additionalProperties": false,
        })
    }
    #[tool_input(schema = contact)]
    #[serde(rename_all = "lowercase")]
    struct Contact {
        #[validate(length(max = 4))]
        phone: Option<String>,
    }

    assert_eq!(Contact::input_schema(), &contact());
    assert_eq!(input_problems::<Contact>(), [""; 0]);
    assert_eq!(refusal::<Contact>(json!({"by": "post"})), [""; 0]);
    assert_eq!(
        refusal::<Contact>(json!({"by": "phone"})),
        ["phone: This field is required."]
    );
    assert_eq!(
        refusal::<Contact>(json!({"phone": "٣"})),
        ["phone: Must match the pattern /^\\d+$/."]
    );
    assert_eq!(
        refusal::<Contact>(json!({"phone": "12345"})),
        ["phone: Must have a length of at most 4."]
    );
}

#[test]
fn a_hand_written_keyword_that_would_not_be_enforced_is_a_problem() {
    fn schema() -> Value {
        json!({"type": "object", "properties": {"a": {"minlength": 1}}})
    }
    #[tool_input(schema = schema)]
    struct Input {}

    assert!(input_problems::<Input>()[0].starts_with("`minlength` in the schema of `Input`"));
}

#[test]
fn a_field_that_a_function_writes_is_described_only_as_far_as_is_known() {
    fn as_text<S: serde::Serializer>(id: &impl std::fmt::Debug, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&format_args!("{id:?}"))
    }
    #[tool_output]
    struct Ids {
        /// Unknown.
        #[serde(serialize_with = "as_text")]
        a: Option<u64>,
        #[serde(serialize_with = "as_text")]
        #[schemars(with = "String")]
        b: u64,
    }

    let expected = json!({"a": {"description": "Unknown."}, "b": {"type": "string"}});
    assert_eq!(output_schema::<Ids>()["properties"], expected);
}

#[test]
fn a_header_field_may_have_no_alias() {
    #[tool_input]
    struct Input {
        #[serde(alias = "area")]
        #[tool(header = "Region")]
        region: String,
    }
    assert!(input_problems::<Input>()[0].contains("aliased"));
}

#[test]
fn a_recursive_input_may_have_a_header_field() {
    #[tool_input]
    struct Filter {
        #[tool(header = "Region")]
        region: String,
        and: Vec<Filter>,
    }
    assert_eq!(input_problems::<Filter>(), [""; 0]);
    assert_eq!(
        Filter::input_schema()["properties"]["region"]["x-mcp-header"],
        "Region"
    );
}
