use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use suprnova_agents::{ToolInput, tool_input, tool_schema};
use suprnova_webmcp_schema::{from_pairs, read_input};

#[tool_input]
#[derive(Serialize, Debug, PartialEq)]
struct Order {
    /// An integer.
    id: u64,
    /// A bounded text.
    #[validate(length(min = 1, max = 8))]
    name: String,
    /// An optional number.
    #[validate(range(min = -2.5, max = 100.0))]
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
    /// A flag.
    #[serde(default)]
    gift: bool,
    /// Nested values.
    #[serde(default)]
    lines: Vec<Line>,
    /// A map.
    #[serde(default)]
    counts: BTreeMap<String, i8>,
}

#[tool_schema]
#[derive(Deserialize, Serialize, Debug, PartialEq)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Line {
    Item {
        /// How many.
        count: u8,
    },
    Note {
        /// What it says.
        text: String,
    },
}

static PUBLISHED: LazyLock<jsonschema::Validator> =
    LazyLock::new(|| jsonschema::draft202012::new(Order::input_schema()).expect("a schema"));

/// Read as JSON or as a form, an input becomes a value that its published schema allows, or an
/// error that says why not. One that the schema allows as it is keeps its texts.
pub fn arguments(input: &[u8]) -> bool {
    let sent = serde_json::from_slice::<Value>(input)
        .unwrap_or_else(|_| from_pairs(Order::input_schema(), form_urlencoded::parse(input)));
    let order = match read_input::<Order>(sent.clone()) {
        Ok(order) => order,
        Err(errors) => {
            assert!(!errors.is_empty());
            return false;
        }
    };
    let read = json!(order);
    assert!(PUBLISHED.is_valid(&read), "{read}");
    if PUBLISHED.is_valid(&sent) {
        assert_eq!(read["name"], sent["name"]);
        assert_eq!(read["id"].as_f64(), sent["id"].as_f64());
    }
    assert_eq!(read_input::<Order>(read).ok(), Some(order));
    true
}
