//! Who may call, and what a handler learns of them.

use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use serde_json::{Value, json};
use suprnova_agents::routing::{get, post};
use suprnova_agents::{Router, ToolCaller, tool};
use tower::ServiceExt;
use tower::util::MapRequestLayer;

use crate::support::blog::*;
use crate::support::scope;

#[tool(name = "who_am_i", description = "Describe the caller.", callers = [public], annotations(read_only))]
async fn who(caller: ToolCaller) -> Json<Value> {
    Json(json!({
        "kind": caller.kind().as_str(),
        "channel": caller.channel().as_str(),
        "user": caller.user_id(),
        "client": caller.client_id(),
        "agent": caller.registration().map(|registration| (registration.id(), registration.is_claimed())),
        "writes": caller.can(scope::POSTS_WRITE) && caller.granted_scopes().contains(&"posts:write"),
        "address": caller.address(),
        "current": ToolCaller::current().map(|current| current.kind().as_str()),
    }))
}

#[tokio::test]
async fn a_handler_sees_each_kind_of_caller() {
    let (client, _) = serve(Router::new().route("/who", get(who)), config());
    let seen = |answer: Value, keys: &[&str]| {
        json!(keys.iter().map(|key| &answer[key]).collect::<Vec<_>>())
    };
    let keys = [
        "kind", "channel", "user", "client", "agent", "writes", "current", "address",
    ];
    let mcp = async |mcp: suprnova_agents::testing::TestMcp| {
        seen(mcp.call("who_am_i", json!({})).await.output(), &keys)
    };

    assert_eq!(
        mcp(client.mcp()).await,
        json!([
            "guest",
            "mcp",
            null,
            null,
            null,
            false,
            "guest",
            "127.0.0.1"
        ])
    );
    assert_eq!(
        mcp(client.mcp().bearer("writer-token")).await,
        json!(["user", "mcp", "7", "ci", null, true, "user", "127.0.0.1"])
    );
    let agent = ToolCaller::agent("reg_1");
    assert_eq!(
        mcp(client.mcp().as_caller(agent.clone())).await,
        json!([
            "agent",
            "mcp",
            null,
            null,
            ["reg_1", false],
            false,
            "agent",
            "127.0.0.1"
        ])
    );
    assert_eq!(
        mcp(client.mcp().as_caller(agent.bound_to(7))).await,
        json!([
            "agent",
            "mcp",
            "7",
            null,
            ["reg_1", true],
            false,
            "agent",
            "127.0.0.1"
        ])
    );

    let page_call = client
        .tool("who_am_i", json!({}))
        .header("cookie", "user=7")
        .send()
        .await;
    assert_eq!(
        seen(page_call.output(), &keys),
        json!([
            "user",
            "browser",
            "7",
            null,
            null,
            true,
            "user",
            "127.0.0.1"
        ])
    );
    let click = client.get("/who").header("cookie", "user=7").send().await;
    assert_eq!(
        seen(click.output(), &keys),
        json!(["user", "browser", "7", null, null, true, null, "127.0.0.1"])
    );
}

#[tokio::test]
async fn a_user_tool_refuses_every_agent_and_an_agent_tool_every_user() {
    let (client, runs) = blog();
    let claimed = ToolCaller::agent("reg_1")
        .bound_to(7)
        .scopes([scope::POSTS_DELETE]);
    let refused = client
        .mcp()
        .as_caller(claimed)
        .call("delete_post", json!({ "id": "1" }))
        .await;
    assert_eq!(refused.assert_status(403).header("www-authenticate"), None);
    client
        .mcp()
        .as_caller(writer("7"))
        .call("sync_posts", json!({}))
        .await
        .assert_status(403);
    client
        .acting_as(7)
        .tool("sync_posts", json!({}))
        .send()
        .await
        .assert_status(403);
    runs.assert_none();

    client
        .mcp()
        .as_caller(ToolCaller::agent("reg_2"))
        .call("sync_posts", json!({}))
        .await
        .assert_ok();
}

#[tokio::test]
async fn the_guard_holds_on_a_click_however_the_handler_is_routed() {
    let plain = || {
        axum::Router::new()
            .route("/posts", axum::routing::post(store))
            .route("/sync", axum::routing::post(sync))
    };
    let (client, runs) = serve(
        routes()
            .nest("/plain", plain())
            .nest_service("/service", plain()),
        config(),
    );
    for prefix in ["", "/plain", "/service"] {
        client
            .post(&format!("{prefix}/posts"))
            .json(&title())
            .send()
            .await
            .assert_status(401);
        client
            .post(&format!("{prefix}/sync"))
            .header("cookie", "user=7")
            .send()
            .await
            .assert_status(403);
    }
    runs.assert_none();
    client
        .post("/plain/posts")
        .header("cookie", "user=7")
        .json(&title())
        .send()
        .await
        .assert_ok();
}

#[tokio::test]
async fn a_tool_in_an_app_without_agents_fails_closed() {
    let runs = Runs::default();
    let app = axum::Router::new()
        .route("/sync", axum::routing::post(sync))
        .layer(axum::Extension(runs.clone()));
    let response = app
        .oneshot(Request::post("/sync").body(String::new()).unwrap())
        .await
        .unwrap();
    assert_eq!(response.status(), 500);
    runs.assert_none();
}

#[tokio::test]
async fn only_a_tool_can_take_the_caller() {
    let (client, _) = serve(
        Router::new().route("/plain", get(|_: ToolCaller| async {})),
        config(),
    );
    client
        .get("/plain")
        .send()
        .await
        .assert_status(500)
        .assert_error("Mark it #[tool]");
}

#[tokio::test]
async fn a_layer_that_loses_the_current_caller_stops_the_call() {
    let spawning = from_fn(|request: Request, next: Next| async {
        tokio::spawn(next.run(request)).await.unwrap()
    });
    let (client, runs) = serve(
        Router::new().route("/posts", post(store)).layer(spawning),
        config(),
    );
    assert!(
        client
            .mcp()
            .as_caller(writer("7"))
            .call("create_post", title())
            .await
            .is_error()
    );
    client
        .acting_as(7)
        .tool("create_post", title())
        .send()
        .await
        .assert_status(500)
        .assert_error("another task");
    runs.assert_none();
}

#[tokio::test]
async fn a_failing_user_store_refuses_and_never_serves_a_guest() {
    let (client, runs) = blog();
    for tool in ["search_posts", "create_post"] {
        let arguments = json!({ "q": "x", "title": "x" });
        client
            .mcp()
            .as_caller(writer("down"))
            .call(tool, arguments.clone())
            .await
            .assert_status(503);
        let refused = client
            .tool(tool, arguments)
            .header("cookie", "user=down")
            .send()
            .await;
        assert!(!refused.assert_status(503).text().contains("locked"));
    }
    client
        .post("/posts")
        .header("cookie", "user=down")
        .json(&title())
        .send()
        .await
        .assert_status(503);
    client
        .mcp()
        .as_caller(writer("gone"))
        .call("search_posts", query())
        .await
        .assert_status(401);
    runs.assert_none();
}

#[tokio::test]
async fn a_policy_sees_an_agent_wherever_its_layer_is() {
    let no_agents = from_fn(
        async |request: Request, next: Next| match ToolCaller::current() {
            Some(caller) if caller.is_agent() => {
                Err((axum::http::StatusCode::FORBIDDEN, "no agents"))
            }
            _ => Ok(next.run(request).await),
        },
    );
    let inside = routes().layer(no_agents.clone()).agents(config());
    let outside = routes().agents(config()).layer(no_agents);
    for routes in [inside, outside] {
        let runs = Runs::default();
        let client = suprnova_agents::testing::TestClient::new(
            routes.layer(axum::Extension(runs.clone())).finish(),
        );
        client
            .mcp()
            .as_caller(ToolCaller::agent("reg_1"))
            .call("sync_posts", json!({}))
            .await
            .assert_error("no agents");
        runs.assert_none();
    }
}

#[tokio::test]
async fn a_layer_sees_the_caller_before_its_future_is_polled() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let record = Arc::clone(&seen);
    let watch = MapRequestLayer::new(move |request: Request| {
        record.lock().unwrap().push(ToolCaller::current().is_some());
        request
    });
    let watched = routes().layer(watch.clone()).agents(config()).layer(watch);
    let client = suprnova_agents::testing::TestClient::new(
        watched.layer(axum::Extension(Runs::default())).finish(),
    );
    client.mcp().call("search_posts", query()).await.assert_ok();
    assert_eq!(*seen.lock().unwrap(), [true, true]);
}

#[tool(name = "read_own_page", description = "Read.", callers = [user])]
async fn read_own_page() {}

#[tokio::test]
async fn a_public_read_works_while_the_user_store_is_down() {
    let (client, _) = serve(
        routes().route("/own", suprnova_agents::routing::get(read_own_page)),
        config(),
    );
    let read = |path| client.get(path).header("cookie", "user=down").send();
    read("/search?q=a").await.assert_ok();
    read("/own").await.assert_status(503);
}
