//! What an agent in the page does.

use js_sys::{JSON, Promise};
use serde_json::Value;
use wasm_bindgen_futures::JsFuture;

/// Runs the body of an async function in the page, and returns its value as JSON.
pub(crate) async fn script(body: &str) -> Value {
    let promise = js_sys::eval(&format!(
        "(async () => {{ {body} }})().then((value) => value ?? null)"
    ))
    .unwrap();
    let value = JsFuture::from(Promise::resolve(&promise)).await.unwrap();
    serde_json::from_str(&String::from(JSON::stringify(&value).unwrap())).unwrap()
}

/// An expression for the tool `name`, once the page has told the browser of its changes.
pub(crate) fn tool(name: &str) -> String {
    format!(
        "(await new Promise((done) => setTimeout(done, 20)), await document.modelContext.getTools()).find((tool) => tool.name === '{name}')"
    )
}

pub(crate) async fn describe(name: &str) -> Value {
    script(&format!(
        "const found = {}; return found && {{ ...found, window: null, source: null }}",
        tool(name)
    ))
    .await
}

pub(crate) async fn call(name: &str, input: Value) -> Value {
    script(&format!(
        "return JSON.parse(await document.modelContext.executeTool({}, {input}))",
        tool(name)
    ))
    .await
}

/// The text of a result that must be an error.
pub(crate) fn error_text(result: &Value) -> &str {
    assert_eq!(result["isError"], true, "{result}");
    result["content"][0]["text"].as_str().unwrap()
}
