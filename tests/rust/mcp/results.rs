//! Whatever a route answers becomes a sensible result.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use suprnova_agents::routing::post;
use suprnova_agents::testing::{TestClient, TestMcp, TestResponse};
use suprnova_agents::{Router, ToolResult, tool, tool_input};

use super::REVISIONS;
use crate::support::blog::*;

#[tool_input]
struct Canned {
    /// The status.
    status: u16,
    /// The content type.
    kind: String,
    /// The body.
    body: String,
}

#[tool(name = "answer_with", description = "Answer as told.", callers = [public])]
async fn answer_with(form: Canned) -> Response {
    assert_ne!(form.body, "panic");
    (
        StatusCode::from_u16(form.status).unwrap(),
        [("content-type", form.kind)],
        form.body,
    )
        .into_response()
}

#[tool(name = "list_numbers", description = "List numbers.", callers = [public], output = Vec<u8>)]
async fn numbers() -> Json<Vec<u8>> {
    Json(vec![1, 2])
}

#[tool(name = "rich_answer", description = "Answer with every block.", callers = [public])]
async fn rich() -> ToolResult {
    ToolResult::new()
        .image("image/png", [1, 2, 3])
        .resource_link("https://app.example/a", "A")
        .text_resource("note://1", "text/plain", "hi")
        .blob_resource("note://2", "application/pdf", [255])
        .structured(json!({ "n": 1 }))
        .meta("example.com/trace", 7)
}

fn client() -> TestClient {
    let routes = routes().merge(
        Router::new()
            .route("/answer", post(answer_with))
            .route("/numbers", post(numbers))
            .route("/rich", post(rich)),
    );
    serve(
        routes,
        config()
            .max_result_bytes(2000)
            .address_limit(suprnova_agents::CallLimit::per_minute(600)),
    )
    .0
}

async fn answer(status: u16, kind: &str, body: &str) -> TestResponse {
    client()
        .mcp()
        .call(
            "answer_with",
            json!({ "status": status, "kind": kind, "body": body }),
        )
        .await
}

#[tokio::test]
async fn json_is_structured_where_the_revision_allows_and_always_repeated_as_text() {
    let client = client();
    for (revision, objects, lists) in [
        (REVISIONS[0], true, true),
        (REVISIONS[1], true, false),
        (REVISIONS[2], true, false),
        (REVISIONS[3], false, false),
    ] {
        let mcp = client.mcp().revision(revision).as_caller(writer("7"));
        let object = mcp.call("create_post", title()).await.result();
        let text: Value =
            serde_json::from_str(object["content"][0]["text"].as_str().unwrap()).unwrap();
        assert_eq!(
            (&text["title"], object.get("structuredContent")),
            (&json!("Hello"), objects.then_some(&text))
        );
        assert_eq!(object.get("resultType").is_some(), lists);

        let list = mcp.call("list_numbers", json!({})).await.result();
        assert_eq!(
            (
                &list["content"][0]["text"],
                list.get("structuredContent").is_some()
            ),
            (&json!("[1,2]"), lists)
        );
        let tools = mcp.list().await.result()["tools"].take();
        let listed = tools
            .as_array()
            .unwrap()
            .iter()
            .find(|tool| tool["name"] == "list_numbers")
            .unwrap();
        assert_eq!(listed.get("outputSchema").is_some(), lists);
    }
}

#[tokio::test]
async fn what_is_not_one_json_value_is_never_spliced_in() {
    for body in [r#"{"a":1},"isError":false"#, r#"{"a":"#, "{}{}", "\"a\nb\""] {
        let result = answer(200, "application/json", body)
            .await
            .assert_error("labelled as JSON")
            .result();
        assert_eq!(result.get("structuredContent"), None);
    }
}

#[tokio::test]
async fn any_json_survives_the_splice_on_one_line() {
    let mut random = fastrand::Rng::with_seed(7);
    let pieces = [
        "\"",
        "\\",
        "\n",
        "\r",
        "\t",
        "\u{0}",
        "\u{2028}",
        "é",
        "😀",
        "a",
        "</script>",
        "        ",
    ];
    let mcp = client().mcp().header("accept", "text/event-stream");
    for round in 0..200 {
        let mut text = || {
            (0..random.usize(0..24))
                .map(|_| *random.choice(&pieces).unwrap())
                .collect::<String>()
        };
        let value = json!({ text(): [text(), round, null], "k": { "v": text() } });
        let body = if round % 2 == 0 {
            value.to_string()
        } else {
            format!("\r\n{value:#}\n").replace('\n', "\r\n")
        };
        let answer = mcp
            .call(
                "answer_with",
                json!({ "status": 200, "kind": "application/json", "body": body }),
            )
            .await;
        assert_eq!(answer.text().split(['\r', '\n']).count(), 4, "{answer:?}");
        let result = answer.result();
        assert_eq!(result["structuredContent"], value);
        assert_eq!(
            serde_json::from_str::<Value>(result["content"][0]["text"].as_str().unwrap()).unwrap(),
            value
        );
    }
}

#[tokio::test]
async fn each_content_type_becomes_its_block() {
    let block =
        async |kind, body| answer(200, kind, body).await.assert_ok().result()["content"][0].take();
    assert_eq!(
        block("text/plain", "hi").await,
        json!({ "type": "text", "text": "hi" })
    );
    assert_eq!(
        block("image/png", "abc").await,
        json!({ "type": "image", "mimeType": "image/png", "data": "YWJj" })
    );
    assert_eq!(
        block("audio/wav; x=1", "abc").await,
        json!({ "type": "audio", "mimeType": "audio/wav", "data": "YWJj" })
    );
    answer(204, "text/plain", "").await.assert_ok();
}

#[tokio::test]
async fn a_failure_is_an_error_result_and_a_server_error_shows_nothing() {
    answer(404, "application/json", r#"{"message":"No such post."}"#)
        .await
        .assert_status(200)
        .assert_error("No such post.");
    for (status, body) in [(500, "password=hunter2"), (200, "panic")] {
        let failed = answer(status, "text/plain", body).await;
        assert!(
            failed.assert_status(200).is_error() && !failed.text().contains(body),
            "{failed:?}"
        );
    }
    answer(200, "text/plain", &"x".repeat(2001))
        .await
        .assert_error("max_result_bytes");
    answer(200, "text/plain", &"x".repeat(2000))
        .await
        .assert_ok();
}

#[tokio::test]
async fn a_tool_result_holds_several_blocks_that_each_revision_can_read() {
    let result = client().mcp().call("rich_answer", json!({})).await.result();
    let content = json!([
        { "type": "image", "mimeType": "image/png", "data": "AQID" },
        { "type": "resource_link", "uri": "https://app.example/a", "name": "A" },
        { "type": "resource", "resource": { "uri": "note://1", "mimeType": "text/plain", "text": "hi" } },
        { "type": "resource", "resource": { "uri": "note://2", "mimeType": "application/pdf", "blob": "/w==" } },
        { "type": "text", "text": "{\"n\":1}" },
    ]);
    assert_eq!(
        (&result["content"], &result["structuredContent"]),
        (&content, &json!({ "n": 1 }))
    );
    assert_eq!(
        (
            &result["_meta"]["example.com/trace"],
            &result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"]
        ),
        (&json!(7), &json!("Blog"))
    );

    let oldest = client()
        .mcp()
        .revision(REVISIONS[3])
        .call("rich_answer", json!({}))
        .await
        .result();
    assert_eq!(
        (
            &oldest["content"][1]["text"],
            oldest.get("structuredContent")
        ),
        (&json!("A: https://app.example/a"), None)
    );
}

#[tokio::test]
async fn the_answer_is_a_stream_only_when_the_client_prefers_one() {
    for (accept, expected) in [
        ("application/json, text/event-stream", "application/json"),
        ("*/*", "application/json"),
        ("text/event-stream;q=0", "application/json"),
        ("Text/Event-Stream", "text/event-stream"),
        (
            "application/json;q=0.5, text/event-stream",
            "text/event-stream",
        ),
    ] {
        let mcp = client().mcp().header("accept", accept);
        assert_eq!(
            mcp.call("search_posts", query())
                .await
                .assert_ok()
                .header("content-type"),
            Some(expected),
            "{accept}"
        );
        assert_eq!(
            mcp.call("create_post", title())
                .await
                .assert_status(401)
                .header("content-type"),
            Some("application/json")
        );
    }
}

#[tokio::test]
async fn a_long_answer_arrives_whole() {
    let (client, _) = serve(Router::new().route("/answer", post(answer_with)), config());
    for piece in ["\"\\\n", "é😀", "plain "] {
        let value = json!({ "text": piece.repeat(3000) });
        let arguments =
            json!({ "status": 200, "kind": "application/json", "body": value.to_string() });
        for accept in ["application/json", "text/event-stream"] {
            let result = client
                .mcp()
                .header("accept", accept)
                .call("answer_with", arguments.clone())
                .await
                .result();
            assert_eq!(
                (&result["structuredContent"], &result["content"][0]["text"]),
                (&value, &json!(value.to_string()))
            );
        }
    }
}

#[tool(name = "forgets_output", description = "Redirect.", callers = [public], output = PostView)]
async fn forgets_output() -> axum::response::Redirect {
    axum::response::Redirect::to("/posts")
}

#[tool(name = "says_only", description = "Answer words.", callers = [public], output = PostView)]
async fn says_only() -> ToolResult {
    ToolResult::new().text("Saved")
}

#[tool(name = "finds_none", description = "Answer null.", callers = [public], output = PostView)]
async fn finds_none() -> Json<Option<PostView>> {
    Json(None)
}

#[tokio::test]
async fn a_success_without_the_promised_data_says_not_to_repeat_it() {
    let routes = Router::new()
        .route("/forget", post(forgets_output))
        .route("/say", post(says_only))
        .route("/none", post(finds_none));
    let (client, _) = serve(routes, config());
    for name in ["forgets_output", "says_only", "finds_none"] {
        let call = async |mcp: TestMcp| mcp.call(name, json!({})).await;
        call(client.mcp()).await.assert_error("do not repeat it");
        call(client.mcp().revision(REVISIONS[3])).await.assert_ok();
    }
}
