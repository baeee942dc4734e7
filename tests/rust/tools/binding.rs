//! A tool is bound to its route, and a call lands on no other.

use axum::extract::{MatchedPath, Request};
use axum::handler::Handler;
use axum::http::{Method, StatusCode};
use axum::middleware::{Next, from_fn};
use serde_json::json;
use suprnova_agents::routing::{get, patch, post};
use suprnova_agents::testing::TestClient;
use suprnova_agents::{Router, tool};
use tower::layer::util::Identity;

use crate::support::blog::*;

#[tool(name = "where_am_i", description = "Name the route.", callers = [public])]
async fn locate(path: MatchedPath) -> String {
    path.as_str().to_owned()
}

#[tool(name = "picked_route", description = "Name the route.", callers = [public], route = "second")]
async fn picked(path: MatchedPath) -> String {
    path.as_str().to_owned()
}

async fn route_of(routes: Router, tool: &str) -> String {
    let (client, _) = serve(routes, config());
    let from_page = client
        .tool(tool, json!({}))
        .send()
        .await
        .assert_ok()
        .text()
        .into_owned();
    assert_eq!(
        client.mcp().call(tool, json!({})).await.result()["content"][0]["text"],
        from_page
    );
    from_page
}

#[tokio::test]
async fn a_tool_follows_its_route_through_nest_and_merge() {
    for (outer, inner, leaf, expected) in [
        ("/api", "/v1", "/here", "/api/v1/here"),
        ("/api/", "/v1/", "/here", "/api/v1/here"),
        ("/api", "/v1", "/", "/api/v1"),
        ("/api", "/v1/", "/", "/api/v1/"),
    ] {
        let versioned = Router::new().nest(
            inner,
            Router::new().merge(Router::new().route(leaf, post(locate))),
        );
        let plain = axum::Router::new().route("/health", axum::routing::get("ok"));
        let routes = Router::new()
            .merge(plain)
            .merge(Router::new().nest(outer, versioned));
        assert_eq!(route_of(routes, "where_am_i").await, expected);
    }
}

#[tokio::test]
async fn route_picks_one_of_a_handlers_routes() {
    let routes = Router::new()
        .route("/a", post(picked).name("first"))
        .route("/b", get(picked).name("second"));
    assert_eq!(route_of(routes, "picked_route").await, "/b");
}

#[tokio::test]
async fn tool_at_binds_a_route_that_plain_axum_built() {
    let built =
        axum::Router::new().route("/made", axum::routing::put(locate.layer(Identity::new())));
    assert_eq!(
        route_of(
            Router::from(built).tool_at(locate, Method::PUT, "/made"),
            "where_am_i"
        )
        .await,
        "/made"
    );
}

#[tokio::test]
async fn a_call_passes_each_layer_once_and_a_layer_can_refuse_it() {
    let runs = Runs::default();
    let note = |name: &'static str| {
        let runs = runs.clone();
        from_fn(move |request: Request, next: Next| {
            runs.add(name);
            next.run(request)
        })
    };
    let closed = from_fn(|_: Request, _: Next| async { (StatusCode::FORBIDDEN, "closed today") });
    let app = Router::new()
        .route("/search", get(search).layer(note("route")))
        .route("/posts", post(store).route_layer(closed))
        .layer(note("inner"))
        .agents(config().layer(note("machine")))
        .layer(note("outer"))
        .layer(axum::Extension(runs.clone()))
        .finish();
    let mcp = TestClient::new(app).mcp().as_caller(writer("7"));

    mcp.call("search_posts", query()).await.assert_ok();
    assert_eq!(runs.all(), ["machine", "outer", "inner", "route", "search"]);
    mcp.call("create_post", title())
        .await
        .assert_status(200)
        .assert_error("closed today");
    assert!(!runs.all().contains(&"store".to_owned()));
}

#[tokio::test]
async fn a_path_argument_is_one_segment() {
    let (client, _) = blog();
    for id in ["a/b", "a?b=1", "a#b", "%2e%2e", "ü 1", "../sync"] {
        let over_mcp = client
            .mcp()
            .as_caller(writer("7"))
            .call("update_post", json!({ "id": id }))
            .await;
        assert_eq!(over_mcp.output()["id"], id);
        let from_page = client
            .acting_as(7)
            .tool("update_post", json!({ "id": id }))
            .send()
            .await;
        assert_eq!(from_page.output()["id"], id);
    }
}

#[tokio::test]
async fn a_path_argument_that_is_no_segment_runs_nothing() {
    let (client, runs) = blog();
    for arguments in [
        json!({ "id": ".." }),
        json!({ "id": "." }),
        json!({ "id": "" }),
        json!({ "id": null }),
        json!({}),
    ] {
        client
            .mcp()
            .as_caller(writer("7"))
            .call("update_post", arguments)
            .await
            .assert_status(200)
            .assert_error("id");
    }
    runs.assert_none();
}

#[tokio::test]
async fn an_argument_cannot_steer_a_call_into_another_route() {
    let runs = Runs::default();
    let late = Router::new()
        .route("/posts/{id}", patch(update))
        .agents(config())
        .route("/posts/export", patch(export))
        .layer(axum::Extension(runs.clone()));
    for (client, runs) in [blog(), (TestClient::new(late.finish()), runs)] {
        let steer = json!({ "id": "export" });
        client
            .mcp()
            .as_caller(writer("7"))
            .call("update_post", steer.clone())
            .await
            .assert_error("does not serve this tool");
        client
            .acting_as(7)
            .tool("update_post", steer)
            .send()
            .await
            .assert_status(400);
        runs.assert_none();

        client
            .mcp()
            .as_caller(writer("7"))
            .call("update_post", json!({ "id": "1" }))
            .await
            .assert_ok();
        client
            .request(Method::PATCH, "/posts/export")
            .send()
            .await
            .assert_ok();
        assert_eq!(runs.all(), ["update 1", "export"]);
    }
}

#[tokio::test]
async fn an_app_under_a_prefix_works_whether_or_not_the_proxy_strips_it() {
    let (client, _) = serve(routes(), config().app_url("https://App.Example/team/"));
    for prefix in ["", "/team"] {
        client
            .mcp()
            .at(&format!("{prefix}/mcp"))
            .call("search_posts", query())
            .await
            .assert_ok();
        assert!(
            client
                .get(&format!("{prefix}/"))
                .send()
                .await
                .text()
                .contains(r#""path":"/team/search""#)
        );
    }
    client.get("/teamwork").send().await.assert_status(404);

    let (nested, _) = serve(
        Router::new().nest("/team", routes()),
        config().app_url("https://app.example/team"),
    );
    nested
        .mcp()
        .at("/team/mcp")
        .call("search_posts", query())
        .await
        .assert_ok();
    assert!(
        nested
            .get("/team")
            .send()
            .await
            .text()
            .contains(r#""path":"/team/search""#)
    );
}

#[tokio::test]
async fn a_handler_is_still_a_function() {
    let runs = Runs::default();
    sync(Default::default(), axum::Extension(runs.clone())).await;
    assert_eq!(runs.all(), ["sync"]);
}

#[tokio::test]
async fn a_route_that_begins_with_the_prefix_by_chance_still_gets_it() {
    let (client, _) = serve(routes(), config().app_url("https://app.example/posts"));
    let page = client.acting_as(7).get("/posts").send().await;
    assert!(
        page.text().contains(r#""path":"/posts/posts/{id}""#),
        "{page:?}"
    );
}
