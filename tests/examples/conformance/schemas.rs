//! Inputs that say more than their Rust types do.

use serde_json::{Value, json};
use suprnova_agents::routing::post;
use suprnova_agents::{Router, tool, tool_input};

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/region", post(region))
        .route("/contact", post(contact))
}

#[tool_input]
struct Place {
    /// Clients repeat this in a header, so that a gateway can route on it.
    #[tool(header = "Region")]
    region: Option<String>,
}

#[tool(name = "test_header_parameter", description = "Name the region.", callers = [public], input = Place)]
async fn region(place: Place) -> String {
    place.region.unwrap_or_else(|| "nowhere".into())
}

#[tool_input(schema = contact_schema)]
struct Contact {
    name: Option<String>,
}

fn contact_schema() -> Value {
    let text = json!({ "type": "string" });
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "$defs": {
            "address": {
                "$anchor": "addressDef",
                "type": "object",
                "properties": { "street": text, "city": text },
            },
        },
        "properties": {
            "name": text,
            "address": { "$ref": "#/$defs/address" },
            "contactMethod": { "type": "string", "enum": ["phone", "email"] },
            "phone": text,
            "email": text,
        },
        "allOf": [{ "anyOf": [{ "required": ["phone"] }, { "required": ["email"] }] }],
        "if": { "properties": { "contactMethod": { "const": "phone" } }, "required": ["contactMethod"] },
        "then": { "required": ["phone"] },
        "else": { "required": ["email"] },
        "additionalProperties": false,
    })
}

#[tool(name = "json_schema_2020_12_tool", description = "Greet a contact.", callers = [public], input = Contact)]
async fn contact(contact: Contact) -> String {
    format!("Hello, {}.", contact.name.as_deref().unwrap_or("stranger"))
}
