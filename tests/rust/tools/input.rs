//! Input is read, converted and checked before a handler runs.

use axum::Json;
use axum::extract::{DefaultBodyLimit, Path, Query, RawQuery};
use axum::http::Method;
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use suprnova_agents::routing::{get, post, put};
use suprnova_agents::{Input, InvalidInput, Router, tool, tool_input, tool_schema};

use crate::support::blog::*;

#[tool_schema]
#[derive(Deserialize, Debug)]
#[serde(rename_all = "snake_case")]
enum Speed {
    Standard,
    NextDay,
}

#[tool_input]
struct Line {
    /// How many.
    #[validate(range(min = 1))]
    #[serde(rename = "howMany")]
    count: u8,
}

#[tool_input]
#[serde(deny_unknown_fields)]
struct Order {
    /// The order.
    id: u64,
    /// The speed.
    speed: Speed,
    /// The lines.
    #[serde(default)]
    lines: Vec<Line>,
}

#[tool(name = "save_order", description = "Save an order.", callers = [public], input = Order)]
async fn save(Path(id): Path<u64>, Input(order): Input<Order>) -> Json<Value> {
    Json(json!([
        id,
        order.id,
        format!("{:?}", order.speed),
        order.lines.iter().map(|line| line.count).sum::<u8>()
    ]))
}

#[derive(Deserialize)]
struct Plain {
    q: String,
}

#[tool_input]
struct Filters {
    /// The text.
    q: String,
    /// The tags.
    tags: Vec<String>,
}

#[tool(name = "filter_posts", description = "Filter.", callers = [public])]
async fn filter(Query(plain): Query<Plain>, form: Filters) -> Json<Value> {
    Json(json!([plain.q, form.q, form.tags]))
}

fn shop() -> suprnova_agents::testing::TestClient {
    serve(
        Router::new()
            .route("/orders/{id}", put(save))
            .route("/filter", get(filter)),
        config(),
    )
    .0
}

#[tokio::test]
async fn invalid_input_names_each_field_by_its_json_path() {
    let bad = json!({ "id": 1, "speed": "warp", "lines": [{ "howMany": 1 }, { "howMany": 0 }] });
    let over_mcp = shop().mcp().call("save_order", bad.clone()).await;
    over_mcp
        .assert_status(200)
        .assert_error("speed")
        .assert_error("lines[1].howMany");
    assert_eq!(over_mcp.result().get("structuredContent"), None);

    let from_page = shop().tool("save_order", bad).send().await;
    let errors = from_page.assert_status(422).json()["errors"].take();
    let mut fields: Vec<_> = errors.as_object().unwrap().keys().collect();
    fields.sort();
    assert_eq!(fields, ["lines[1].howMany", "speed"]);
}

#[tokio::test]
async fn invalid_input_never_reaches_the_handler() {
    let (client, runs) = blog();
    for bad in [
        json!({}),
        json!({ "title": "" }),
        json!({ "title": "x".repeat(21) }),
        json!({ "title": 12 }),
    ] {
        client
            .mcp()
            .as_caller(writer("7"))
            .call("create_post", bad.clone())
            .await
            .assert_error("title");
        client
            .acting_as(7)
            .tool("create_post", bad.clone())
            .send()
            .await
            .assert_status(422);
        client
            .acting_as(7)
            .post("/posts")
            .json(&bad)
            .send()
            .await
            .assert_status(422);
    }
    let post = || client.acting_as(7).post("/posts");
    post()
        .json(&json!(["Hello"]))
        .send()
        .await
        .assert_status(422);
    post()
        .json(&title())
        .body("{")
        .send()
        .await
        .assert_status(400)
        .assert_error("JSON");
    post()
        .json(&title())
        .body("[".repeat(100_000))
        .send()
        .await
        .assert_status(400);
    post()
        .json(&title())
        .body(vec![b' '; 3 << 20])
        .send()
        .await
        .assert_status(413);
    post()
        .json(&title())
        .header("content-type", "text/plain")
        .send()
        .await
        .assert_status(415);
    runs.assert_none();
}

#[tokio::test]
async fn stringified_arguments_are_converted_on_both_surfaces() {
    let (client, _) = blog();
    let sent = json!({ "title": "12", "draft": "false", "tags": "[\"a\"]", "unknown": 1 });
    let expected = json!({ "title": "12", "draft": false, "tags": ["a"], "author": "7" });
    assert_eq!(
        client
            .mcp()
            .as_caller(writer("7"))
            .call("create_post", sent.clone())
            .await
            .output(),
        expected
    );
    assert_eq!(
        client
            .acting_as(7)
            .tool("create_post", sent)
            .send()
            .await
            .output(),
        expected
    );

    let limit = async |limit: Value| {
        client
            .mcp()
            .call("search_posts", json!({ "q": "x", "limit": limit }))
            .await
    };
    assert_eq!(limit(json!("7")).await.output()["limit"], 7);
    assert_eq!(limit(json!(null)).await.output()["limit"], json!(null));
    limit(json!("1.5")).await.assert_error("limit");
}

#[tokio::test]
async fn a_get_tool_serves_a_link_a_page_call_and_an_mcp_call() {
    let (client, _) = blog();
    let arguments = json!({ "q": "a&b=ü+", "limit": 3 });
    assert_eq!(
        client
            .get("/search?q=a%26b%3D%C3%BC%2B&limit=3")
            .send()
            .await
            .output(),
        arguments
    );
    assert_eq!(
        client
            .tool("search_posts", arguments.clone())
            .send()
            .await
            .output(),
        arguments
    );
    assert_eq!(
        client
            .mcp()
            .call("search_posts", arguments.clone())
            .await
            .output(),
        arguments
    );
    let structured = shop()
        .mcp()
        .call("filter_posts", json!({ "q": "x", "tags": ["a", "b"] }))
        .await;
    assert_eq!(structured.output(), json!(["x", "x", ["a", "b"]]));
}

#[tokio::test]
async fn a_body_is_read_as_people_really_send_it() {
    let request = || shop().request(Method::PUT, "/orders/5");
    let expected = json!([5, 5, "NextDay", 0]);
    let form = [
        ("speed", "next_day"),
        ("_token", "t"),
        ("_suprnova_form_tool", "1"),
    ];
    assert_eq!(
        request()
            .header("x-issue-token", "t")
            .form(&form)
            .send()
            .await
            .output(),
        expected
    );
    for content_type in [
        "Application/JSON; charset=UTF-8",
        "application/merge-patch+json",
    ] {
        let sent = request()
            .header("content-type", content_type)
            .body("\u{feff}{\"speed\":\"next_day\"}\r\n");
        assert_eq!(sent.send().await.output(), expected);
    }
}

#[tokio::test]
async fn input_that_disagrees_with_the_path_is_refused() {
    let send = async |id: Value| {
        shop()
            .request(Method::PUT, "/orders/1")
            .json(&json!({ "id": id, "speed": "standard" }))
            .send()
            .await
    };
    for same in [json!(1), json!("1"), json!(1.0), json!(null)] {
        assert_eq!(send(same).await.output(), json!([1, 1, "Standard", 0]));
    }
    for other in [json!(2), json!("2"), json!(1.5), json!([1]), json!(true)] {
        send(other)
            .await
            .assert_status(422)
            .assert_error("differs from the value in the path");
    }
}

#[tokio::test]
async fn a_layer_can_turn_invalid_input_into_a_redirect() {
    let back = map_response(|response: Response| async move {
        match response
            .extensions()
            .get::<InvalidInput>()
            .and_then(|invalid| invalid.0.iter().next())
        {
            Some((field, _)) => Redirect::to(&format!("/?wrong={field}")).into_response(),
            None => response,
        }
    });
    let (client, _) = serve(routes().layer(back), config());
    let answer = client
        .acting_as(7)
        .post("/posts")
        .form(&[("title", "")])
        .send()
        .await;
    assert_eq!(answer.header("location"), Some("/?wrong=title"));
}

#[tokio::test]
async fn the_listed_schema_is_in_the_portable_form() {
    let tools = shop().mcp().list().await.result()["tools"].take();
    let schema = &tools[1]["inputSchema"];
    assert_eq!(
        schema["properties"]["speed"]["enum"],
        json!(["standard", "next_day"])
    );
    assert_eq!(
        schema["properties"]["lines"]["items"]["properties"]["howMany"]["minimum"],
        1
    );
    assert!(!schema.to_string().contains("$ref") && !schema.to_string().contains("uint"));
    assert_eq!(
        tools[0]["inputSchema"]["required"],
        json!(["q", "tags"]),
        "the input is inferred"
    );
}

#[tokio::test]
async fn a_body_that_is_no_object_cannot_pass_the_path_by() {
    let (client, runs) = blog();
    let send = |body: Value| {
        client
            .acting_as(7)
            .request(Method::PATCH, "/posts/1")
            .json(&body)
            .send()
    };
    send(json!(r#"{"id":"2"}"#)).await.assert_status(422);
    runs.assert_none();
    assert_eq!(send(Value::Null).await.output()["id"], "1");
}

#[tool_input]
struct OnlyText {
    /// The text.
    #[serde(alias = "text")]
    q: String,
}

#[tool(name = "show_query", description = "Show the query.", callers = [public])]
async fn show_query(RawQuery(query): RawQuery, form: OnlyText) -> Json<String> {
    Json(format!("{} {}", query.unwrap(), form.q))
}

#[tokio::test]
async fn an_argument_that_the_tool_does_not_offer_stays_out_of_the_query() {
    let (client, _) = serve(Router::new().route("/query", get(show_query)), config());
    let arguments = json!({ "q": "a", "include_deleted": true });
    assert_eq!(
        client.mcp().call("show_query", arguments).await.output(),
        "q=a a"
    );
    let aliased = client
        .mcp()
        .call("show_query", json!({ "text": "a" }))
        .await;
    assert_eq!(aliased.output(), "text=a a");
}

#[tokio::test]
async fn the_handler_reads_the_body_that_a_layer_put_in_place_of_the_arguments() {
    let replace = async |request: axum::extract::Request| {
        request.map(|_| axum::body::Body::from(r#"{"q":"b"}"#))
    };
    let routes = Router::new().route("/query", get(show_query));
    let (client, _) = serve(
        routes.layer(axum::middleware::map_request(replace)),
        config(),
    );
    assert_eq!(
        client
            .mcp()
            .call("show_query", json!({ "q": "a" }))
            .await
            .output(),
        "q=a b"
    );
}

#[tokio::test]
async fn arguments_of_any_size_or_spelling_are_read_as_serde_json_reads_them() {
    let (client, _) = serve(Router::new().route("/query", get(show_query)), config());
    for arguments in [
        json!({ "q": "a", "many": vec![0; 5000] }),
        json!({ "$serde_json::private::RawValue": r#"{"q":"a"}"# }),
    ] {
        assert_eq!(
            client.mcp().call("show_query", arguments).await.output(),
            "q=a a"
        );
    }
}

#[tool(name = "show_body", description = "Show the body.", callers = [public])]
async fn show_body(body: String) -> Json<String> {
    Json(body)
}

#[tokio::test]
async fn a_tool_with_no_input_gets_no_arguments() {
    let (client, _) = serve(Router::new().route("/body", get(show_body)), config());
    assert_eq!(
        client
            .mcp()
            .call("show_body", json!({ "admin": true }))
            .await
            .output(),
        "{}"
    );
}

#[tool_input]
struct Hosts {
    /// The rack.
    rack: u8,
    /// The addresses.
    hosts: Vec<std::net::Ipv4Addr>,
}

#[tool(name = "add_hosts", description = "Add hosts.", callers = [public])]
async fn add_hosts(form: Hosts) -> Json<(u8, usize)> {
    Json((form.rack, form.hosts.len()))
}

#[tokio::test]
async fn what_only_serde_refuses_is_named_by_its_path_too() {
    let (client, _) = serve(
        Router::new().route("/racks/{rack}", put(add_hosts)),
        config(),
    );
    let sent = json!({ "rack": "4", "hosts": ["10.0.0.1", "ten"] });
    let over_mcp = client.mcp().call("add_hosts", sent.clone()).await;
    over_mcp.assert_error("hosts[1]: Cannot be read");
    let form = [("hosts", "10.0.0.1"), ("hosts", "ten")];
    let click = client.request(Method::PUT, "/racks/4").form(&form);
    for request in [client.tool("add_hosts", sent), click] {
        let errors = request.send().await.assert_status(422).json()["errors"].take();
        assert_eq!(
            Vec::from_iter(errors.as_object().unwrap().keys()),
            ["hosts[1]"]
        );
    }
}

#[tokio::test]
async fn a_routes_body_limit_holds_on_both_surfaces() {
    let limited = Router::new().route("/posts", post(store));
    let (client, runs) = serve(limited.layer(DefaultBodyLimit::max(8)), config());
    let over_mcp = client.mcp().as_caller(writer("7"));
    over_mcp
        .call("create_post", title())
        .await
        .assert_error("body limit");
    let from_page = client.acting_as(7).tool("create_post", title());
    from_page
        .send()
        .await
        .assert_status(413)
        .assert_error("body limit");
    runs.assert_none();
}

#[tokio::test]
async fn serde_jsons_private_key_cannot_lift_the_nesting_limit() {
    let (open, close) = ("[".repeat(120), "]".repeat(120));
    let deep = (0..100).fold("0".to_owned(), |inner, _| {
        let inner = inner.replace('\\', r"\u005c").replace('"', r"\u0022");
        format!(r#"{open}{{"$serde_json::private::RawValue":"{inner}"}}{close}"#)
    });
    let (client, runs) = blog();
    let click = client.acting_as(7).post("/posts").json(&title());
    let body = format!(r#"{{"title":"Hello","tags":{deep}}}"#);
    click.body(body).send().await.assert_status(400);
    let stringified = json!({ "title": "Hello", "tags": deep });
    let over_mcp = client.mcp().as_caller(writer("7"));
    over_mcp
        .call("create_post", stringified)
        .await
        .assert_error("tags");
    runs.assert_none();
}

#[tool_input]
struct Renamed {
    /// The tags.
    #[serde(alias = "tag")]
    tags: Vec<String>,
    /// Whether it stays on top.
    #[serde(alias = "sticky")]
    pinned: bool,
}

#[tool(name = "tag_post", description = "Tag it.", callers = [public])]
async fn tag_post(form: Renamed) -> Json<Value> {
    Json(json!([form.tags, form.pinned]))
}

#[tokio::test]
async fn a_form_field_is_read_alike_under_its_alias() {
    let (client, _) = serve(Router::new().route("/tags", post(tag_post)), config());
    let sent = client.post("/tags").form(&[("tag", "a"), ("sticky", "on")]);
    assert_eq!(sent.send().await.output(), json!([["a"], true]));
}
