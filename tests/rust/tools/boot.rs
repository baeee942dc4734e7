//! Wiring mistakes stop the boot, and say what to write instead.

use axum::http::Method;
use suprnova_agents::routing::{get, post};
use suprnova_agents::{
    AgentsConfig, Endpoint, Router, Scope, WebMcpConfig, declared_scopes, tool, tool_input,
};

use crate::support::blog::*;
use crate::support::logs::Logs;
use crate::support::scope;

#[tool(name = "twin", description = "Clash.", callers = [public])]
async fn twin() {}

const UNDECLARED: Scope = Scope::new("never:declared", "Nothing");

#[tool(name = "needs_undeclared", description = "Need a scope.", callers = [user], scopes = [UNDECLARED])]
async fn needs_undeclared() {}

#[tool_input]
struct Undocumented {
    bare: Vec<String>,
}

#[tool(name = "a_name_that_is_longer_than_the_budget", description = "Long.", callers = [public], budget = ignore)]
async fn long_name(form: Undocumented) -> String {
    form.bare.concat()
}

#[tool(name = "mcp_only", description = "Stay off pages.", callers = [public], surfaces = [mcp], confirm = "Sure?")]
pub(crate) async fn mcp_only() {}

#[track_caller]
fn assert_says(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text}");
    }
}

#[test]
fn every_fault_of_the_tools_is_reported_at_once() {
    let routes = Router::<()>::new()
        .route("/a", post(twin))
        .route("/b", post(suprnova_tests::twin))
        .route("/c", post(needs_undeclared))
        .route("/teams/{team}/posts", post(store))
        .route("/d", get(search))
        .route("/e", get(search));
    let error = routes.try_agents(config()).err().unwrap();
    assert_eq!(error.faults().len(), 4, "{error}");
    assert_says(
        &error.to_string(),
        &[
            "Two tools are named `twin`",
            "suprnova_tests::twin",
            "`needs_undeclared` needs the scope `never:declared`",
            "Add it to `tool_scopes!`",
            "`create_post` is served at /teams/{team}/posts, but its input has no field `team`",
            "`search_posts` serves GET /d and GET /e",
            r#"`route = "x"`"#,
        ],
    );
}

#[test]
fn a_page_cannot_offer_what_a_browser_cannot_call() {
    let routes = routes()
        .route("/long", get(long_name))
        .route("/off", post(mcp_only))
        .share_tools(["no_such_tool"])
        .route("/one", get(page).with_tools(["sync_posts"]))
        .merge(
            Router::new()
                .route("/two", get(page))
                .with_tools(["a_name_that_is_longer_than_the_budget", "mcp_only"]),
        );
    assert_says(
        &faults(routes, config()),
        &[
            r#""no_such_tool", which is not a routed #[tool]"#,
            "/one: A page offers `sync_posts`, which only agent accounts may call",
            "a GET tool whose field `bare` is a list or an object",
            "`mcp_only`, whose `surfaces` leave out `page`",
        ],
    );
}

#[test]
fn wrong_settings_are_named() {
    let cases: [(AgentsConfig, &str); 14] = [
        (config().app_url("app.example"), "APP_URL is not a URL"),
        (
            config().app_url("localhost:3000"),
            "APP_URL does not start with https://",
        ),
        (
            config().app_url("https://me:hunter2@app.example"),
            "APP_URL holds a user name",
        ),
        (config().app_key("short"), "APP_KEY is shorter than 32"),
        (config().allow_origin("*"), "allow_origin: \"*\""),
        (
            config().allow_origin("https://a.example/path"),
            "is not an origin",
        ),
        (
            config().trusted_proxies(["proxy"]),
            "trusted_proxies: \"proxy\"",
        ),
        (
            config().forward_header("Cookie"),
            "`cookie` is never passed on",
        ),
        (
            config().csrf_trusted_origin("www.example"),
            "csrf_trusted_origin",
        ),
        (config().path("/{id}"), "cannot be an endpoint's path"),
        (
            config().endpoint(Endpoint::at("mcp/")),
            "Two of the agents' routes are at /mcp",
        ),
        (
            config().endpoint(Endpoint::at("/two").tools(["nope"])),
            "/two lists \"nope\"",
        ),
        (
            config().rename_tool("create_post", "search_posts"),
            "serves two tools as `search_posts`",
        ),
        (
            config().webmcp(WebMcpConfig::new().allow_tools(["widget"])),
            "allow_tools: \"widget\"",
        ),
    ];
    for (config, expected) in cases {
        let text = faults(routes(), config);
        assert_says(&text, &[expected]);
        assert!(!text.contains("hunter2"));
    }
}

#[test]
fn a_deployment_needs_its_url_for_an_issuer_and_its_key_to_ask() {
    let deployed = || AgentsConfig::new().app_env("Production");
    assert_says(
        &faults(
            routes(),
            deployed().authorization_server("https://login.example"),
        ),
        &["APP_URL, which is unset"],
    );
    assert_says(
        &faults(routes().route("/off", post(mcp_only)), deployed()),
        &["`mcp_only` asks the user", "APP_KEY"],
    );
    assert!(routes().try_agents(deployed()).is_ok());
    let keyed = deployed().app_key("k".repeat(32));
    assert!(
        routes()
            .route("/off", post(mcp_only))
            .try_agents(keyed)
            .is_ok()
    );
}

#[test]
fn the_endpoints_path_must_be_free() {
    let plain = axum::Router::new().route("/mcp", axum::routing::post("mine"));
    for routes in [routes().route("/mcp", get(page)), routes().merge(plain)] {
        assert_says(&faults(routes, config()), &["already has a route at /mcp"]);
    }
}

#[test]
fn agents_is_called_once() {
    assert_says(
        &faults(routes().agents(config()), config()),
        &["called twice"],
    );
}

#[test]
#[should_panic(expected = "`create_post` is routed or offered after `.agents(..)`")]
fn a_tool_routed_too_late_stops_the_boot() {
    _ = Router::<()>::new()
        .agents(config())
        .route("/posts", post(store));
}

#[test]
#[should_panic(expected = "Call `.agents(..)` on the outermost router")]
fn a_served_router_cannot_be_nested() {
    _ = Router::new().nest("/app", routes().agents(config()));
}

#[test]
#[should_panic(expected = "`.finish()` needs `.agents(")]
fn finish_needs_agents() {
    _ = routes().finish();
}

#[test]
#[should_panic(expected = "which is not a tool")]
fn tool_at_takes_only_tools() {
    _ = routes().tool_at(page, Method::GET, "/");
}

#[tokio::test]
async fn warnings_refuse_no_tool_and_an_unrouted_one_is_left_out() {
    let logs = Logs::capture();
    let (client, _) = serve(Router::new().route("/long", post(long_name)), config());
    assert_says(
        &logs.text(),
        &[
            "The name of `a_name_that_is_longer_than_the_budget` is longer than 30 characters",
            "The field `bare` of `a_name_that_is_longer_than_the_budget` has no description",
            "`create_post` is left out",
            "`Handler::layer`, `nest_service`",
        ],
    );
    assert_eq!(
        client.mcp().list().await.tool_names(),
        ["a_name_that_is_longer_than_the_budget"]
    );
}

#[test]
fn declared_scopes_lists_each_with_its_description() {
    let scopes = declared_scopes();
    assert!(scopes.contains(&scope::POSTS_READ) && !scopes.contains(&UNDECLARED));
    assert!(scopes.is_sorted_by_key(Scope::name));
    assert_eq!(
        (scope::POSTS_READ.name(), scope::POSTS_READ.description()),
        ("posts:read", "Read your posts")
    );
}

#[test]
#[should_panic(expected = "Write `nest` there")]
fn tool_at_cannot_see_into_a_nested_service() {
    _ = Router::<()>::new()
        .nest_service("/api", axum::Router::new())
        .tool_at(store, Method::POST, "/api/posts");
}

#[suprnova_agents::tool_schema]
#[derive(serde::Deserialize)]
enum Either {
    Left(u8),
    Right(u8),
}

#[tool_input]
struct RootUnion {
    #[serde(flatten)]
    either: Either,
}

#[tool(name = "takes_a_union", description = "Take a union.", callers = [public])]
async fn takes_a_union(form: RootUnion) -> String {
    let (Either::Left(number) | Either::Right(number)) = form.either;
    number.to_string()
}

#[test]
fn an_input_that_is_a_union_stops_the_boot() {
    let routes = Router::new().route("/union", post(takes_a_union));
    assert_says(
        &faults(routes, config()),
        &["`takes_a_union`", "to nest the enum"],
    );
}
