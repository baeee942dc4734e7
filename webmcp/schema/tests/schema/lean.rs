//! A host like the browser's: members are owned handles, and seldom-used keywords are left out.

use std::borrow::Cow;

use serde_json::{Value, json};
use suprnova_webmcp_schema::{Json, Schema, View};

use crate::lines;

#[derive(Clone)]
struct Lean(Value);

fn handle(value: Cow<'_, Value>) -> Cow<'_, Lean> {
    Cow::Owned(Lean(value.into_owned()))
}

impl Json for Lean {
    type Pattern = <Value as Json>::Pattern;
    const LEAN: bool = true;

    fn view(&self) -> View<'_> {
        self.0.view()
    }
    fn member(&self, key: &str) -> Option<Cow<'_, Self>> {
        self.0.member(key).map(handle)
    }
    fn members(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, Self>)> {
        self.0.members().map(|(key, member)| (key, handle(member)))
    }
    fn items(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        self.0.items().map(handle)
    }
    fn to_text(&self) -> String {
        self.0.to_text()
    }
    fn parse(text: &str) -> Option<Self> {
        Value::parse(text).map(Self)
    }
    fn string(text: &str) -> Self {
        Self(text.into())
    }
    fn array(items: Vec<Self>) -> Self {
        Self(items.into_iter().map(|item| item.0).collect())
    }
    fn object(members: Vec<(String, Self)>) -> Self {
        Self(
            members
                .into_iter()
                .map(|(key, member)| (key, member.0))
                .collect(),
        )
    }
    fn pattern(source: &str) -> Option<Self::Pattern> {
        Value::pattern(source)
    }
    fn is_match(pattern: &Self::Pattern, text: &str) -> bool {
        Value::is_match(pattern, text)
    }
}

#[test]
fn a_lean_host_names_the_keywords_it_leaves_out_and_enforces_the_rest() {
    let schema = Schema::new(&Lean(json!({
        "properties": {
            "list": {"contains": false, "prefixItems": [{"type": "integer", "not": {"const": 7}}]},
            "same": {"$ref": "#/properties/list/prefixItems/0"},
        },
        "if": true,
        "then": false,
        "dependentRequired": {"list": ["other"]},
        "dependentSchemas": {"list": false},
        "unevaluatedProperties": false,
    })));
    let mut left_out = schema.unenforced_keywords().to_vec();
    left_out.sort();
    assert_eq!(
        left_out.join(" "),
        "contains dependentRequired dependentSchemas if unevaluatedProperties"
    );

    let mut input = Lean(json!({"list": ["1"], "extra": 1}));
    assert_eq!(schema.read(&mut input), Ok(()));
    assert_eq!(input.0, json!({"list": [1], "extra": 1}));
    let errors = schema.read(&mut Lean(json!({"same": "7"}))).unwrap_err();
    assert_eq!(
        lines(&errors),
        ["same: Must not match the form that the schema excludes."]
    );
}
