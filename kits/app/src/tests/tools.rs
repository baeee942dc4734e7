use serde_json::{Value, json};
use suprnova_agents::ToolCaller;
use suprnova_agents::testing::TestMcp;

use super::TestApp;
use crate::agents::scope;

fn note(title: &str) -> Value {
    json!({ "title": title, "body": "" })
}

async fn titles(client: &TestMcp, q: &str) -> Vec<Value> {
    let found = client
        .call("search_notes", json!({ "q": q }))
        .await
        .output();
    let items = found["items"].as_array().unwrap();
    items.iter().map(|item| item["title"].clone()).collect()
}

#[tokio::test]
async fn a_note_from_a_page_is_found_over_mcp() {
    let app = TestApp::start().await;
    let user = app.user("one@example.com").await;
    let page = app.guest.acting_as(user.id);
    page.tool("create_note", note("Hello"))
        .send()
        .await
        .assert_ok();
    assert_eq!(
        titles(&app.mcp(ToolCaller::user(user.id)), "").await,
        ["Hello"]
    );
}

#[tokio::test]
async fn a_guest_may_only_search_the_help() {
    let app = TestApp::start().await;
    let help = app
        .guest
        .tool("search_help", json!({ "q": "NOTE", "limit": 1 }));
    assert_eq!(
        help.send().await.json()["items"][0]["title"],
        "Write a note"
    );
    let write = app.guest.tool("create_note", note("No"));
    write.send().await.assert_status(401);
}

#[tokio::test]
async fn a_token_needs_the_tools_scope() {
    let app = TestApp::start().await;
    let caller = ToolCaller::user(app.user("one@example.com").await.id);
    let reader = app
        .guest
        .mcp()
        .as_caller(caller.scopes([scope::NOTES_READ]));
    reader
        .call("create_note", note("No"))
        .await
        .assert_status(403);
    assert!(titles(&reader, "").await.is_empty());
}

#[tokio::test]
async fn nobody_reaches_another_users_note() {
    let app = TestApp::start().await;
    let owner = app.mcp(ToolCaller::user(app.user("one@example.com").await.id));
    let other = app.mcp(ToolCaller::user(app.user("two@example.com").await.id));
    let id = owner.call("create_note", note("Mine")).await.output()["id"].clone();

    assert!(titles(&other, "").await.is_empty());
    let edit = other.call("update_note", json!({ "id": id, "title": "Theirs" }));
    edit.await.assert_error("There is no note");
    let delete = other.call("delete_note", json!({ "id": id }));
    delete.await.assert_error("There is no note");
    assert_eq!(titles(&owner, "").await, ["Mine"]);
}

#[tokio::test]
async fn a_claimed_agent_writes_for_its_user_but_cannot_delete() {
    let app = TestApp::start().await;
    let user = app.user("one@example.com").await;
    let agent = app.mcp(ToolCaller::agent("agent-1").bound_to(user.id));
    let id = agent.call("create_note", note("Done")).await.output()["id"].clone();
    agent
        .call("delete_note", json!({ "id": id }))
        .await
        .assert_status(403);
    assert_eq!(
        titles(&app.mcp(ToolCaller::user(user.id)), "").await,
        ["Done"]
    );
}

#[tokio::test]
async fn an_unclaimed_agent_keeps_a_hundred_notes_of_its_own() {
    let app = TestApp::start().await;
    let agent = app.mcp(ToolCaller::agent("agent-1"));
    for _ in 0..100 {
        agent.call("create_note", note("Draft")).await.assert_ok();
    }
    agent
        .call("create_note", note("Over"))
        .await
        .assert_error("claim");
    assert!(titles(&agent, "Over").await.is_empty());
    assert!(
        titles(&app.mcp(ToolCaller::agent("agent-2")), "")
            .await
            .is_empty()
    );
}

#[tokio::test]
async fn a_search_takes_its_text_literally_in_any_case() {
    let app = TestApp::start().await;
    let client = app.mcp(ToolCaller::user(app.user("one@example.com").await.id));
    for title in ["Ärger", "100%", "a_b", "wow!", r"C:\notes"] {
        client.call("create_note", note(title)).await.assert_ok();
    }
    let searches = [
        ("äRG", "Ärger"),
        ("%", "100%"),
        ("_", "a_b"),
        ("!", "wow!"),
        (r"\", r"C:\notes"),
    ];
    for (q, title) in searches {
        assert_eq!(titles(&client, q).await, [title]);
    }
}

#[tokio::test]
async fn input_past_a_limit_names_its_field_and_stores_nothing() {
    let app = TestApp::start().await;
    let client = app.mcp(ToolCaller::user(app.user("one@example.com").await.id));
    let long_tag = json!({ "title": "a", "body": "", "tags": ["t".repeat(51)] });
    for (input, field) in [
        (note(&"t".repeat(201)), "title"),
        (note("a\0"), "title"),
        (long_tag, "tags[0]"),
    ] {
        client.call("create_note", input).await.assert_error(field);
    }
    assert!(titles(&client, "").await.is_empty());
}

#[tokio::test]
async fn a_form_gets_a_redirect_and_the_list_has_pages() {
    let app = TestApp::start().await;
    let browser = app.guest.acting_as(app.user("one@example.com").await.id);
    for number in 1..=51 {
        let title = number.to_string();
        let form = browser
            .post("/notes")
            .form(&[("title", &title), ("body", "")]);
        assert_eq!(form.send().await.header("location"), Some("/notes"));
    }
    let list = async |path: &str| {
        browser
            .get(path)
            .header("accept", "application/json")
            .send()
            .await
            .json()
    };
    let first = list("/notes").await;
    assert_eq!(first["notes"][49]["title"], "2");
    let second = list(first["older"].as_str().unwrap()).await;
    assert_eq!(second["notes"][0]["title"], "1");
    assert_eq!(second["older"], Value::Null);
}
