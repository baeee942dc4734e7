//! Several endpoints, and which tools each caller sees on them.

use serde_json::{Value, json};
use suprnova_agents::routing::post;
use suprnova_agents::{Endpoint, Router, StaticTokens, tool, tool_input};

use super::assert_fault;
use crate::support::blog::*;

#[tokio::test]
async fn each_endpoint_has_its_own_tools_tokens_and_identity() {
    let admin = Endpoint::at("/mcp/admin")
        .tools(["delete_post"])
        .rename_tool("delete_post", "posts.remove")
        .resolver(StaticTokens::new().token("ops", "admin-token", writer("1")))
        .authorization_server("https://staff.example");
    let (client, runs) = serve(routes(), config().endpoint(admin));
    let (main, admin, id) = (
        client.mcp(),
        client.mcp().at("/mcp/admin"),
        json!({ "id": "1" }),
    );
    assert_eq!(
        main.list().await.tool_names(),
        ["create_post", "search_posts", "sync_posts", "update_post"]
    );
    assert_eq!(admin.list().await.tool_names(), ["posts.remove"]);

    main.clone()
        .bearer("admin-token")
        .list()
        .await
        .assert_status(401);
    let foreign = admin
        .clone()
        .bearer("writer-token")
        .call("posts.remove", id.clone())
        .await;
    assert!(
        foreign
            .assert_status(401)
            .header("www-authenticate")
            .unwrap()
            .contains("oauth-protected-resource/mcp/admin")
    );
    assert_fault(
        &main
            .bearer("writer-token")
            .call("delete_post", id.clone())
            .await,
        200,
        -32602,
    );
    let admin = admin.bearer("admin-token");
    assert_fault(&admin.call("delete_post", id.clone()).await, 200, -32602);
    runs.assert_none();

    admin.call("posts.remove", id).await.assert_ok();
    let metadata = client
        .get("/.well-known/oauth-protected-resource/mcp/admin")
        .send()
        .await
        .json();
    assert_eq!(metadata["resource"], "https://app.example/mcp/admin");
}

#[tokio::test]
async fn a_filter_hides_a_tool_from_lists_and_calls_on_both_surfaces() {
    let only_7 = config().filter_tools(|caller, tool| {
        tool.name() != "create_post" || caller.user_id().as_deref() == Some("7")
    });
    let (client, runs) = serve(routes(), only_7);
    let (mcp, browser) = (client.mcp().as_caller(writer("8")), client.acting_as(8));
    assert_eq!(
        mcp.list().await.tool_names(),
        ["delete_post", "search_posts", "update_post"]
    );
    assert_eq!(
        browser.get("/posts").send().await.tool_names(),
        ["search_posts", "delete_post"]
    );
    assert_fault(&mcp.call("create_post", title()).await, 200, -32602);
    browser
        .tool("create_post", title())
        .send()
        .await
        .assert_status(400);
    runs.assert_none();
    client
        .mcp()
        .as_caller(writer("7"))
        .call("create_post", title())
        .await
        .assert_ok();
}

#[tool(name = "for_pages", description = "Stay off MCP.", callers = [public], surfaces = [page])]
async fn for_pages() {}

#[tool(name = "for_mcp", description = "Stay off pages.", callers = [public], surfaces = [mcp])]
async fn for_mcp() {}

#[tokio::test]
async fn surfaces_keep_a_tool_off_mcp_or_off_pages() {
    let (client, _) = serve(
        Router::new()
            .route("/a", post(for_pages))
            .route("/b", post(for_mcp)),
        config(),
    );
    assert_eq!(client.mcp().list().await.tool_names(), ["for_mcp"]);
    assert_fault(
        &client.mcp().call("for_pages", json!({})).await,
        200,
        -32602,
    );
    client
        .tool("for_mcp", json!({}))
        .send()
        .await
        .assert_status(400);
    client.tool("for_pages", json!({})).send().await.assert_ok();
}

#[tool_input]
struct Placed {
    /// The region.
    #[tool(header = "Region")]
    region: Option<String>,
    /// The shard.
    #[tool(header = "Shard")]
    shard: Option<i32>,
}

#[tool(name = "place_order", description = "Place.", callers = [public])]
async fn place(form: Placed) -> String {
    format!("{:?} {:?}", form.region, form.shard)
}

#[tokio::test]
async fn a_marked_argument_must_be_repeated_in_its_header() {
    let mcp = serve(Router::new().route("/place", post(place)), config())
        .0
        .mcp();
    let call = |arguments: Value| {
        mcp.request(
            "tools/call",
            json!({ "name": "place_order", "arguments": arguments }),
        )
    };
    let both = || call(json!({ "region": "Zürich", "shard": 7 }));
    for fine in [
        both(),
        both()
            .header("mcp-param-shard", "07")
            .header("mcp-param-other", "x"),
        call(json!({ "region": null })),
    ] {
        fine.send().await.assert_ok();
    }
    for wrong in [
        both().without_header("mcp-param-region"),
        both().header("mcp-param-region", "Bern"),
        both().header("mcp-param-shard", "8"),
        call(json!({})).header("mcp-param-region", "Bern"),
    ] {
        assert_fault(&wrong.send().await, 400, -32020);
    }
    mcp.revision("2025-11-25")
        .call("place_order", json!({ "region": "Bern" }))
        .await
        .assert_ok();
}

#[tool_input]
struct Shipment {
    /// Where to.
    to: Placed,
}

#[tool(name = "ship_order", description = "Ship.", callers = [public])]
async fn ship(form: Shipment) -> String {
    form.to.region.unwrap_or_default()
}

#[tokio::test]
async fn a_stringified_object_cannot_hide_a_marked_argument() {
    let (client, _) = serve(Router::new().route("/ship", post(ship)), config());
    let ship = async |to| client.mcp().call("ship_order", json!({ "to": to })).await;
    let to = json!({ "region": "eu" });
    assert_fault(&ship(json!(to.to_string())).await, 400, -32020);
    assert_eq!(ship(to).await.result()["content"][0]["text"], "eu");
}
