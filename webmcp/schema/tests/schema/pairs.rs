//! Queries and URL-encoded forms.
#![allow(dead_code)]

use serde::Deserialize;
use serde_json::{Value, json};
use suprnova_webmcp_macros::{tool_input, tool_schema};
use suprnova_webmcp_schema::{ToolInput, from_pairs, read_input};

use crate::refusal;

#[tool_schema]
#[derive(Deserialize)]
enum Colour {
    Red,
}

#[tool_input]
#[derive(Default)]
#[serde(default)]
struct Form {
    title: String,
    count: Option<u8>,
    due: Option<Option<u8>>,
    pinned: bool,
    colour: Option<Colour>,
    tags: Vec<String>,
    ids: Vec<u8>,
}

fn form(text: &str) -> Value {
    let pairs = text.split('&').map(|pair| pair.split_once('=').unwrap());
    from_pairs(
        Form::input_schema(),
        pairs.map(|(key, text)| (key.into(), text.into())),
    )
}

#[test]
fn lists_come_from_repeated_bracketed_single_or_stringified_fields() {
    assert_eq!(
        form("tags=a&title=t&tags=b"),
        json!({"tags": ["a", "b"], "title": "t"})
    );
    assert_eq!(form("tags[]=[1]"), json!({"tags": ["[1]"]}));
    assert_eq!(form("tags=[draft]"), json!({"tags": ["[draft]"]}));
    for text in ["ids=1&ids=&ids=2", "ids[]=1&ids[]=2", "ids=[1,2]"] {
        assert_eq!(read_input::<Form>(form(text)).unwrap().ids, [1, 2]);
    }
}

#[test]
fn a_checkbox_is_a_boolean_and_beats_its_hidden_field() {
    for (text, pinned) in [
        ("pinned=on", true),
        ("pinned=0&pinned=1", true),
        ("pinned=false", false),
    ] {
        assert_eq!(read_input::<Form>(form(text)).unwrap().pinned, pinned);
    }
    assert_eq!(
        form("title=on&count=1"),
        json!({"title": "on", "count": "1"})
    );
}

#[test]
fn a_blank_field_is_absent_unless_it_is_text() {
    let blank = form("title=&count=&due=&pinned=&colour=&tags=&other=&_suprnova_form_tool=1");
    assert_eq!(blank, json!({"title": "", "other": ""}));
}

#[test]
fn a_repeated_scalar_is_refused_rather_than_guessed() {
    assert_eq!(
        refusal::<Form>(form("count=1&count=2")),
        ["count: Must be an integer."]
    );
}
