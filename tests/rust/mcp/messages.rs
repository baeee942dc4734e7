//! Revisions, envelopes and the headers that repeat them.

use axum::http::Method;
use serde_json::{Value, json};

use super::{REVISIONS, assert_fault, bare};
use crate::support::blog::*;

fn request(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": "a\"1", "method": method, "params": params })
}

fn search() -> Value {
    json!({ "name": "search_posts", "arguments": query() })
}

#[tokio::test]
async fn initialize_echoes_a_known_revision_and_counter_offers_otherwise() {
    let (client, _) = serve(
        routes(),
        config()
            .instructions("Be brief.")
            .server_info("blog", "2.0"),
    );
    for (asked, offered) in [
        ("2025-03-26", "2025-03-26"),
        ("2025-06-18", "2025-06-18"),
        ("2099-01-01", "2025-11-25"),
        ("2026-07-28", "2025-11-25"),
    ] {
        let answer = bare(
            &client,
            request("initialize", json!({ "protocolVersion": asked })),
        )
        .send()
        .await;
        let result = json!({
            "protocolVersion": offered,
            "capabilities": { "tools": {} },
            "serverInfo": { "name": "blog", "version": "2.0" },
            "instructions": "Be brief.",
        });
        assert_eq!(
            answer.json(),
            json!({ "jsonrpc": "2.0", "id": "a\"1", "result": result })
        );
        assert_eq!(answer.header("mcp-session-id"), None);
    }
}

#[tokio::test]
async fn the_newest_revision_discovers_and_the_older_ones_ping() {
    let mcp = blog().0.mcp();
    let discovered = mcp
        .request("server/discover", json!({}))
        .send()
        .await
        .result();
    assert_eq!(discovered["supportedVersions"], json!(REVISIONS));
    assert_eq!(
        (&discovered["resultType"], &discovered["cacheScope"]),
        (&json!("complete"), &json!("private"))
    );
    assert_eq!(
        discovered["_meta"]["io.modelcontextprotocol/serverInfo"]["name"],
        "Blog"
    );
    for removed in ["ping", "initialize", "subscriptions/listen"] {
        assert_fault(&mcp.request(removed, json!({})).send().await, 404, -32601);
    }
    let older = mcp.revision("2025-11-25");
    assert_eq!(
        older.request("ping", json!({})).send().await.result(),
        json!({})
    );
    assert_fault(
        &older.request("resources/list", json!({})).send().await,
        200,
        -32601,
    );
}

#[tokio::test]
async fn a_list_has_what_its_revision_knows_and_only_the_hints_that_are_set() {
    let (client, _) = blog();
    for revision in REVISIONS {
        let list = client.mcp().revision(revision).list().await;
        assert_eq!(
            list.tool_names(),
            [
                "create_post",
                "delete_post",
                "search_posts",
                "sync_posts",
                "update_post"
            ]
        );
        let (result, modern, oldest) = (
            list.result(),
            revision == REVISIONS[0],
            revision == REVISIONS[3],
        );
        assert_eq!(
            result["cacheScope"] == "private"
                && result["ttlMs"].is_u64()
                && result["resultType"] == "complete",
            modern
        );
        let create = &result["tools"][0];
        assert_eq!(
            create["annotations"],
            json!({ "destructiveHint": false, "idempotentHint": true, "openWorldHint": false })
        );
        assert_eq!(
            (
                create.get("title").is_none(),
                create.get("outputSchema").is_none()
            ),
            (oldest, oldest)
        );
        assert_eq!(result["tools"][1].get("annotations"), None);
        assert_eq!(
            result["tools"][3]["inputSchema"],
            json!({ "type": "object", "properties": {}, "additionalProperties": false })
        );
    }
    assert_fault(
        &client
            .mcp()
            .request("tools/list", json!({ "cursor": "x" }))
            .send()
            .await,
        200,
        -32602,
    );
}

#[tokio::test]
async fn a_request_is_read_as_clients_really_send_it() {
    let (client, _) = blog();
    let message = request(
        "tools/call",
        json!({ "name": "search_posts", "arguments": query(), "_meta": null, "extra": [1] }),
    );
    let escaped = message.to_string().replace("tools/call", "tools\\/call");
    for body in [format!("\u{feff}{message:#}\r\n"), escaped] {
        let answer = client
            .post("/mcp/")
            .header("content-type", "text/plain")
            .header("mcp-session-id", "old")
            .body(body)
            .send()
            .await;
        assert_eq!(
            answer.result()["content"][0]["text"],
            r#"{"limit":null,"q":"x"}"#
        );
    }
    bare(&client, request("tools/list", Value::Null))
        .send()
        .await
        .result();
}

#[tokio::test]
async fn notifications_and_responses_are_accepted_and_run_nothing() {
    let (client, runs) = blog();
    for message in [
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!({ "jsonrpc": "2.0", "method": "tools/call", "params": search() }),
        json!({ "jsonrpc": "2.0", "id": 1, "result": {} }),
    ] {
        assert_eq!(
            bare(&client, message)
                .send()
                .await
                .assert_status(202)
                .text(),
            ""
        );
    }
    runs.assert_none();
}

#[tokio::test]
async fn a_malformed_message_is_refused_under_its_id_where_it_has_one() {
    let (client, runs) = blog();
    let cases: [(&[u8], i32, Value); 9] = [
        (b"", -32700, Value::Null),
        (b"{\"id\":1,", -32700, Value::Null),
        (b"\xff\xfe{}", -32700, Value::Null),
        (b"7", -32600, Value::Null),
        (br#"{"id":1,"method":"ping"}"#, -32600, json!(1)),
        (br#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","id":1.5,"method":"ping"}"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","id":2,"method":"tools/call","params":["search_posts",{"q":"x"}]}"#, -32600, json!(2)),
        (br#"{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"x","name":"search_posts"}}"#, -32600, json!(3)),
    ];
    for (body, code, id) in cases {
        let answer = client.post("/mcp").body(body).send().await;
        assert_fault(&answer, 400, code);
        assert_eq!(
            answer.json().get("id"),
            Some(&id).filter(|id| !id.is_null()),
            "{answer:?}"
        );
    }
    for params in [
        json!({}),
        json!({ "name": "nope" }),
        json!({ "name": "search_posts", "arguments": "q" }),
    ] {
        assert_fault(
            &client.mcp().request("tools/call", params).send().await,
            200,
            -32602,
        );
    }
    runs.assert_none();
}

#[tokio::test]
async fn headers_must_agree_with_the_body() {
    let (client, runs) = blog();
    let call = || client.mcp().request("tools/call", search());
    for wrong in [
        call().without_header("mcp-protocol-version"),
        call().header("mcp-protocol-version", "2025-11-25"),
        call().without_header("mcp-method"),
        call().header("mcp-method", "Tools/Call"),
        call().without_header("mcp-name"),
        call().header("mcp-name", "create_post"),
        call().header("mcp-name", "=?base64?c2VhcmNoX3Bvc3Rz!?="),
        bare(&client, request("tools/call", search())).header("mcp-name", "create_post"),
    ] {
        assert_fault(&wrong.send().await, 400, -32020);
    }
    let without_meta =
        bare(&client, request("tools/call", search())).header("mcp-protocol-version", REVISIONS[0]);
    assert_fault(&without_meta.send().await, 400, -32602);
    runs.assert_none();
    call()
        .header("mcp-name", "=?base64?c2VhcmNoX3Bvc3Rz?=")
        .header("mcp-method", " tools/call ")
        .send()
        .await
        .assert_ok();
}

#[tokio::test]
async fn an_unsupported_version_is_answered_with_the_supported_ones() {
    let (client, _) = blog();
    let meta = json!({ "io.modelcontextprotocol/protocolVersion": "2099-01-01", "io.modelcontextprotocol/clientCapabilities": {} });
    for params in [json!({}), json!({ "_meta": meta })] {
        let answer = bare(&client, request("tools/list", params))
            .header("mcp-protocol-version", "2099-01-01")
            .send()
            .await;
        assert_fault(&answer, 400, -32022);
        assert_eq!(
            answer.json()["error"]["data"],
            json!({ "supported": REVISIONS, "requested": "2099-01-01" })
        );
    }
}

#[tokio::test]
async fn only_post_is_served_and_only_up_to_the_body_limit() {
    let (client, runs) = serve(routes(), config().max_body_bytes(400));
    for method in [Method::GET, Method::DELETE] {
        assert_eq!(
            client
                .request(method, "/mcp")
                .send()
                .await
                .assert_status(405)
                .header("allow"),
            Some("POST")
        );
    }
    client
        .mcp()
        .call("search_posts", json!({ "q": "x".repeat(400) }))
        .await
        .assert_status(413)
        .assert_error("max_body_bytes");
    runs.assert_none();
}
