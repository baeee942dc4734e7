use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value, json};
use suprnova_webmcp::{
    FormTools, NoInput, PageTool, ToolError, ToolHandle, ToolResult, WebMcpError, tool_input,
    tool_output,
};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::agent::{call, describe, error_text, script, tool};

/// An item to add.
#[tool_input]
struct AddTodo {
    /// What to do.
    #[validate(length(min = 1, max = 5))]
    #[serde(alias = "name")]
    title: String,
    /// Who is to do it.
    #[validate(email)]
    owner: Option<String>,
    /// The list that it goes in.
    list: Option<u64>,
}

#[tool_output]
struct Summary {
    small: u64,
    large: u64,
    by_day: BTreeMap<u8, bool>,
    note: Option<String>,
}

fn saying(name: &str, words: &'static str) -> Result<ToolHandle, WebMcpError> {
    PageTool::<NoInput>::new(name, "Say it.")
        .register(move |_| async move { Ok(ToolResult::text(words)) })
}

fn said(words: &str) -> Value {
    json!({ "content": [{ "type": "text", "text": words }] })
}

#[wasm_bindgen_test]
async fn a_tool_is_listed_with_its_schema_and_hints_until_its_handle_is_dropped() {
    let handle = PageTool::<AddTodo>::new("listed", "Add an item.")
        .title("Add")
        .read_only()
        .debugging()
        .register(|_| async { Ok(ToolResult::text("")) })
        .unwrap();
    assert_eq!(handle.registered().await, Ok(()));
    let listed = describe("listed").await;
    assert_eq!(listed["title"], "Add");
    assert_eq!(
        listed["inputSchema"]["properties"]["title"],
        json!({ "type": "string", "description": "What to do.", "minLength": 1, "maxLength": 5 })
    );
    assert_eq!(
        listed["annotations"],
        json!({ "readOnlyHint": true, "untrustedContentHint": false, "consequentialHint": false, "debugging": true })
    );
    drop(handle);
    assert_eq!(describe("listed").await, Value::Null);
}

#[wasm_bindgen_test]
async fn input_is_converted_and_checked_before_the_callback_runs() {
    let calls = Rc::new(Cell::new(0));
    let counted = calls.clone();
    let _handle = PageTool::<AddTodo>::new("checked", "Add an item.")
        .register(move |input: AddTodo| {
            counted.set(counted.get() + 1);
            async move { Ok(ToolResult::json(&(input.title, input.owner, input.list))?) }
        })
        .unwrap();

    let refused = call("checked", json!({ "title": "too long", "owner": "nobody" })).await;
    assert!(
        error_text(&refused).contains("\ntitle: ") && error_text(&refused).contains("\nowner: "),
        "{refused}"
    );
    let rounded = call(
        "checked",
        json!({ "title": "a", "list": 9_007_199_254_740_993_u64 }),
    )
    .await;
    assert!(error_text(&rounded).contains("\nlist: "), "{rounded}");
    assert_eq!(calls.get(), 0);

    let result = call(
        "checked",
        json!({ "name": "12", "owner": null, "list": "7" }),
    )
    .await;
    assert_eq!(
        result,
        json!({ "content": [], "structuredContent": ["12", null, 7] })
    );
}

#[wasm_bindgen_test]
async fn a_typed_output_crosses_as_plain_json() {
    let summary = |_| async {
        Ok(Summary {
            small: 1,
            large: u64::MAX,
            by_day: [(3, true)].into(),
            note: None,
        })
    };
    let _handle = PageTool::<NoInput>::new("summary", "Sum up.")
        .output::<Summary>()
        .register(summary)
        .unwrap();
    assert_eq!(
        call("summary", json!({})).await["structuredContent"],
        json!({ "small": 1, "large": u64::MAX.to_string(), "by_day": { "3": true }, "note": null }),
    );
}

#[wasm_bindgen_test]
async fn an_error_reaches_the_agent_as_its_message() {
    let _own = PageTool::<NoInput>::new("own", "Fail.")
        .register(|_| async { Err(ToolError::new("note 7 is archived")) })
        .unwrap();
    let _any = PageTool::<NoInput>::new("any", "Fail.")
        .register(|_| async { Ok(ToolResult::json(&"x".parse::<u8>()?)?) })
        .unwrap();
    assert_eq!(
        error_text(&call("own", json!({})).await),
        "note 7 is archived"
    );
    assert_eq!(
        error_text(&call("any", json!({})).await),
        "invalid digit found in string"
    );
}

#[wasm_bindgen_test]
async fn a_tool_that_drops_its_own_handle_still_answers() {
    let held = Rc::new(RefCell::new(None));
    let own = held.clone();
    let leave = move |_| {
        own.take();
        async { Ok(ToolResult::json(&describe("leaving").await["name"])?) }
    };
    held.replace(
        PageTool::<NoInput>::new("leaving", "Leave.")
            .register(leave)
            .ok(),
    );
    assert_eq!(
        call("leaving", json!({})).await["structuredContent"],
        "leaving"
    );
    assert_eq!(describe("leaving").await, Value::Null);
}

#[wasm_bindgen_test]
async fn the_signal_aborts_when_the_agent_cancels() {
    let signal = Rc::new(RefCell::new(None));
    let kept = signal.clone();
    let wait = move |_, signal| {
        kept.replace(Some(signal));
        async {
            Ok(ToolResult::json(
                &script("calling.abort(); await cancelled").await,
            )?)
        }
    };
    let _handle = PageTool::<NoInput>::new("slow", "Wait.")
        .register_with_signal(wait)
        .unwrap();
    script(&format!(
        "window.calling = new AbortController()
         window.cancelled = new Promise((done) => document.modelContext.addEventListener('toolcancel', () => done()))
         await document.modelContext.executeTool({}, {{}}, calling).catch(() => cancelled)",
        tool("slow")
    ))
    .await;
    assert!(signal.take().unwrap().aborted());
}

#[wasm_bindgen_test]
async fn a_second_owner_of_a_name_is_told_and_gets_it_when_the_first_leaves() {
    let (first, second) = (
        saying("twice", "first").unwrap(),
        saying("twice", "second").unwrap(),
    );
    assert_eq!(
        second.registered().await,
        Err(WebMcpError::NameTaken("twice".into()))
    );
    assert_eq!(call("twice", json!({})).await, said("first"));
    drop(first);
    assert_eq!(second.registered().await, Ok(()));
    assert_eq!(call("twice", json!({})).await, said("second"));
}

#[wasm_bindgen_test]
async fn a_bad_definition_is_an_error() {
    assert!(matches!(
        saying("two words", ""),
        Err(WebMcpError::InvalidTool { .. })
    ));
    let exposed =
        PageTool::<NoInput>::new("exposed", "Say it.").exposed_to(["http://insecure.example"]);
    let handle = exposed
        .register(|_| async { Ok(ToolResult::text("")) })
        .unwrap();
    assert!(matches!(
        handle.registered().await,
        Err(WebMcpError::InvalidTool { .. })
    ));
}

#[wasm_bindgen_test]
async fn a_forgotten_handle_keeps_its_tool() {
    saying("forever", "here").unwrap().forget();
    assert_eq!(call("forever", json!({})).await, said("here"));
}

#[wasm_bindgen_test]
async fn marked_forms_are_tools_while_they_are_watched() {
    let watch = FormTools::watch().unwrap();
    script(
        "document.body.insertAdjacentHTML('beforeend', `<form data-agent-tool=form data-agent-description=Write.
           onsubmit='event.preventDefault(); window.sent = this.note.value'><input name=note></form>`)",
    )
    .await;
    assert_eq!(
        call("form", json!({ "note": "a" })).await["isError"],
        Value::Null
    );
    assert_eq!(script("return sent").await, "a");
    drop(watch);
    assert_eq!(describe("form").await, Value::Null);
}
