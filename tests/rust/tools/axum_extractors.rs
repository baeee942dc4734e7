//! A handler that was written for plain axum becomes a tool by its marks alone.

use axum::extract::{Path, Query};
use axum::{Extension, Json};
use serde_json::{Value, json};
use suprnova_agents::routing::{delete, get, post};
use suprnova_agents::{Router, tool, tool_input};

use crate::support::blog::{Runs, config, serve};

#[tool_input]
struct Todo {
    /// What to do.
    #[validate(length(min = 1))]
    title: String,
}

#[tool(name = "find_todo", description = "Find.", callers = [public])]
async fn find(Query(todo): Query<Todo>) -> Json<String> {
    Json(todo.title)
}

#[tool(name = "add_todo", description = "Add.", callers = [public], input = Todo)]
async fn add(Extension(runs): Extension<Runs>, todo: axum::Json<Todo>) -> Json<String> {
    runs.add("add");
    Json(todo.0.title)
}

#[tool(name = "get_todo", description = "Get.", callers = [public])]
async fn show(Path(id): Path<u8>) -> Json<u8> {
    Json(id)
}

#[tool(name = "drop_tag", description = "Drop.", callers = [public])]
async fn untag(Path((id, tag)): Path<(u64, String)>, _: Extension<Runs>) -> Json<Value> {
    Json(json!([id, tag]))
}

fn routes() -> Router {
    Router::new()
        .route("/todos", get(find).post(add))
        .route("/todos/{id}", get(show))
        .route("/todos/{id}/tags/{tag}", delete(untag))
}

#[tokio::test]
async fn json_and_query_are_held_to_the_schema() {
    let (client, runs) = serve(routes(), config());
    for name in ["find_todo", "add_todo"] {
        let refused = client.mcp().call(name, json!({ "title": "" })).await;
        refused.assert_error("title: Must have at least 1");
    }
    runs.assert_none();
    for name in ["find_todo", "add_todo"] {
        assert_eq!(
            client
                .mcp()
                .call(name, json!({ "title": "Tea" }))
                .await
                .output(),
            "Tea"
        );
    }
    assert_eq!(client.get("/todos?title=Tea").send().await.json(), "Tea");
}

#[tokio::test]
async fn path_is_the_input_of_a_handler_with_no_other() {
    let (client, _) = serve(routes(), config());
    let mcp = client.mcp();
    let list = mcp.request("tools/list", json!({})).send().await.result();
    let tools = list["tools"].as_array().unwrap();
    let shown = tools
        .iter()
        .find(|tool| tool["name"] == "get_todo")
        .unwrap();
    let id = json!({ "type": "integer", "minimum": 0, "maximum": 255, "description": "A part of the address." });
    assert_eq!(
        shown["inputSchema"],
        json!({ "type": "object", "properties": { "id": id }, "required": ["id"] })
    );

    assert_eq!(mcp.call("get_todo", json!({ "id": 7 })).await.output(), 7);
    mcp.call("get_todo", json!({}))
        .await
        .assert_error("id: This field is required");
    mcp.call("get_todo", json!({ "id": 256 }))
        .await
        .assert_error("256");
    let dropped = mcp.call("drop_tag", json!({ "id": 7, "tag": "a/b" })).await;
    assert_eq!(dropped.output(), json!([7, "a/b"]));
    assert_eq!(client.get("/todos/7").send().await.json(), 7);
}

#[test]
fn an_input_that_would_move_between_the_query_and_the_body_fails_the_boot() {
    let routes: Router = Router::new().route("/a", post(find)).route("/b", get(add));
    let faults = routes.try_agents(config()).err().unwrap().to_string();
    assert!(
        faults.contains("`find_todo` takes its input as `Query`"),
        "{faults}"
    );
    assert!(
        faults.contains("`add_todo` takes its input from the body"),
        "{faults}"
    );
}
