//! The routes here are files, which the test runner serves from the crate's folder.

use std::cell::Cell;
use std::rc::Rc;

use serde_json::{Value, json};
use suprnova_webmcp::{NoInput, PageTool, ServerTools, ToolResult, Unsupported, WebMcpError};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::agent::{call, describe, error_text, script};

fn list(name: &str, annotations: Value) -> String {
    let entry = json!({ "name": name, "description": "Get a note.", "annotations": annotations, "method": "GET", "path": "/tests/served/{file}" });
    json!([entry]).to_string()
}

#[wasm_bindgen_test]
async fn the_list_comes_from_the_document() {
    assert_eq!(
        ServerTools::from_document().err(),
        Some(WebMcpError::NoToolList)
    );
    assert_eq!(
        ServerTools::from_json("{}").err(),
        Some(WebMcpError::NoToolList)
    );
    let element = format!(
        r#"<script type="application/json" id="suprnova-agent-tools">{}</script>"#,
        list("listed", json!({}))
    );
    script(&format!(
        "document.head.insertAdjacentHTML('beforeend', `{element}`)"
    ))
    .await;
    assert_eq!(
        ServerTools::from_document()
            .unwrap()
            .names()
            .collect::<Vec<_>>(),
        ["listed"]
    );
}

#[wasm_bindgen_test]
async fn a_call_waits_for_a_yes_and_then_for_the_refresh() {
    let (yes, refreshes) = (Rc::new(Cell::new(false)), Rc::new(Cell::new(0)));
    let (answer, counted) = (yes.clone(), refreshes.clone());
    let refresh = move || {
        let counted = counted.clone();
        async move {
            script("await new Promise((done) => setTimeout(done, 20))").await;
            counted.set(counted.get() + 1);
        }
    };
    let handles = ServerTools::from_json(&list("asking", json!({ "consequentialHint": true })))
        .unwrap()
        .confirm_with(move |question| {
            std::future::ready(answer.get() && question.contains("asking"))
        })
        .register_all(refresh)
        .unwrap();

    let input = json!({ "file": "note.json" });
    assert!(error_text(&call("asking", input.clone()).await).contains("did not allow"));
    assert_eq!(refreshes.get(), 0);
    yes.set(true);
    assert_eq!(
        call("asking", input).await["structuredContent"]["title"],
        "Served"
    );
    assert_eq!(refreshes.get(), 1);
    drop(handles);
    assert_eq!(describe("asking").await, Value::Null);
}

#[wasm_bindgen_test]
async fn without_webmcp_registering_is_unsupported_and_calling_works() {
    script(
        "Object.defineProperty(document, 'modelContext', { value: undefined, configurable: true })",
    )
    .await;
    let server =
        ServerTools::from_json(&list("note", json!({ "consequentialHint": true }))).unwrap();
    let page_tool = PageTool::<NoInput>::new("tool", "A tool.")
        .register(|_| async { Ok(ToolResult::text("")) });
    let errors = [page_tool.err(), server.register_all(|| async {}).err()];
    let note = server.call("note", &json!({ "file": "note.json" })).await;
    script("delete document.modelContext").await;

    for error in errors {
        assert_eq!(
            error,
            Some(WebMcpError::Unsupported(Unsupported::NoModelContext))
        );
    }
    assert_eq!(
        note.unwrap().structured(),
        Ok(json!({ "id": 9_007_199_254_740_993_u64, "title": "Served" }))
    );
}

#[wasm_bindgen_test]
async fn a_refused_call_is_a_result_and_an_unknown_tool_an_error() {
    let server = ServerTools::from_json(&list("note", json!({}))).unwrap();
    for (file, words) in [("missing", "HTTP 404"), ("..", "\nfile: ")] {
        let result = server.call("note", &json!({ "file": file })).await.unwrap();
        assert!(
            result.is_error() && result.as_text().unwrap().contains(words),
            "{result:?}"
        );
    }
    assert_eq!(
        server.call("other", &()).await,
        Err(WebMcpError::UnknownTool("other".into()))
    );
}
