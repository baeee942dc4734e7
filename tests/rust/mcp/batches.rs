//! Revision 2025-03-26 has batches, of bounded size.

use serde_json::{Value, json};
use suprnova_agents::CallLimit;

use super::{assert_fault, bare};
use crate::support::blog::*;

fn call(id: usize, name: &str) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": { "name": name, "arguments": { "q": "x", "title": "t" } } })
}

#[tokio::test]
async fn a_batch_gets_one_reply_for_each_request() {
    let (client, runs) = blog();
    let note = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    let replies = bare(
        &client,
        json!([call(1, "search_posts"), note, call(2, "nope"), 7]),
    )
    .send()
    .await
    .assert_status(200)
    .json();
    assert_eq!(
        (
            &replies[0]["id"],
            &replies[1]["error"]["code"],
            &replies[2]["error"]["code"]
        ),
        (&json!(1), &json!(-32602), &json!(-32600))
    );
    assert_eq!(
        (replies.as_array().unwrap().len(), runs.all().len()),
        (3, 1)
    );
    bare(&client, json!([note])).send().await.assert_status(202);
}

#[tokio::test]
async fn a_refused_batch_runs_none_of_its_calls() {
    let (client, runs) = serve(routes(), config().address_limit(CallLimit::per_hour(4)));
    let searches = |count| {
        (0..count)
            .map(|id| call(id, "search_posts"))
            .collect::<Value>()
    };
    assert_fault(&bare(&client, searches(0)).send().await, 400, -32600);
    assert_fault(&bare(&client, searches(17)).send().await, 400, -32600);
    assert_fault(
        &bare(&client, searches(2))
            .header("mcp-protocol-version", "2025-06-18")
            .send()
            .await,
        400,
        -32600,
    );
    let needs_token = bare(
        &client,
        json!([call(1, "search_posts"), call(2, "create_post")]),
    )
    .send()
    .await;
    assert!(
        needs_token
            .assert_status(401)
            .header("www-authenticate")
            .is_some()
    );
    bare(&client, searches(4)).send().await.assert_status(429);
    runs.assert_none();
}
