//! Resolvers, challenges and the resource metadata.

use axum::Json;
use axum::extract::Request;
use serde_json::{Value, json};
use suprnova_agents::routing::post;
use suprnova_agents::{
    CallerResolver, ResolveContext, ResolveError, Router, StaticTokens, ToolCaller, async_trait,
    tool,
};

use crate::support::blog::*;
use crate::support::logs::Logs;
use crate::support::scope;

const METADATA: &str =
    r#"resource_metadata="https://app.example/.well-known/oauth-protected-resource/mcp""#;

fn with_issuer() -> suprnova_agents::AgentsConfig {
    config().authorization_server("https://login.example")
}

#[tokio::test]
async fn each_refusal_has_its_own_challenge_and_runs_nothing() {
    let (client, runs) = serve(routes(), with_issuer());
    let id = json!({ "id": "1" });

    let guest = client.mcp().call("update_post", id.clone()).await;
    assert_eq!(
        guest.assert_status(401).header("www-authenticate").unwrap(),
        format!(r#"Bearer {METADATA}, scope="posts:read posts:write""#)
    );
    assert_eq!(guest.json()["id"], 1);

    let short = client
        .mcp()
        .bearer("reader-token")
        .call("update_post", id)
        .await;
    let expected =
        format!(r#"Bearer {METADATA}, scope="posts:read posts:write", error="insufficient_scope""#);
    assert!(
        short
            .assert_status(403)
            .header("www-authenticate")
            .unwrap()
            .starts_with(&expected)
    );

    for header in [
        "Bearer wrong",
        "Bearer",
        "Bearer ",
        "writer-token",
        "Token writer-token",
    ] {
        let bad = client
            .mcp()
            .header("authorization", header)
            .call("search_posts", query())
            .await;
        assert!(
            bad.assert_status(401)
                .header("www-authenticate")
                .unwrap()
                .contains(r#"error="invalid_token""#),
            "{header}"
        );
    }
    runs.assert_none();
    client
        .mcp()
        .header("authorization", "bearer  writer-token")
        .call("create_post", title())
        .await
        .assert_ok();
}

#[tokio::test]
async fn a_token_lists_exactly_what_it_may_call() {
    let (client, _) = blog();
    assert_eq!(
        client
            .mcp()
            .bearer("reader-token")
            .list()
            .await
            .tool_names(),
        ["search_posts"]
    );
    assert_eq!(
        client
            .mcp()
            .bearer("writer-token")
            .list()
            .await
            .tool_names(),
        ["create_post", "delete_post", "search_posts", "update_post"]
    );
    assert_eq!(
        client
            .mcp()
            .as_caller(ToolCaller::agent("reg_1"))
            .list()
            .await
            .tool_names(),
        ["search_posts", "sync_posts"]
    );

    let (client, _) = serve(routes(), config().list_upgradable_tools());
    assert_eq!(
        client
            .mcp()
            .bearer("reader-token")
            .list()
            .await
            .tool_names(),
        ["create_post", "delete_post", "search_posts", "update_post"]
    );
}

#[tokio::test]
async fn the_metadata_is_served_wherever_clients_look_and_only_with_an_issuer() {
    let (client, _) = serve(routes(), with_issuer().app_url("https://app.example/team"));
    let well_known = "/.well-known/oauth-protected-resource";
    for path in [
        format!("/team{well_known}/mcp"),
        format!("/team{well_known}"),
        format!("{well_known}/mcp"),
        format!("{well_known}/team/mcp"),
    ] {
        let document = client
            .get(&path)
            .header("host", "other.example")
            .send()
            .await
            .json();
        assert_eq!(document["resource"], "https://app.example/team/mcp");
        assert_eq!(
            (
                &document["authorization_servers"],
                &document["resource_name"]
            ),
            (&json!(["https://login.example"]), &json!("Blog"))
        );
        assert!(
            document["scopes_supported"]
                .as_array()
                .unwrap()
                .contains(&json!("posts:write"))
        );
    }
    let (client, _) = blog();
    client.get(well_known).send().await.assert_status(404);
    let challenge = client.mcp().call("create_post", title()).await;
    assert_eq!(
        challenge.header("www-authenticate"),
        Some(r#"Bearer realm="/mcp", scope="posts:write""#)
    );
}

#[tokio::test]
async fn a_client_can_be_made_to_sign_in_at_once_and_for_more() {
    let (client, _) = serve(
        routes(),
        with_issuer()
            .require_sign_in()
            .sign_in_scopes([scope::POSTS_READ, scope::POSTS_WRITE]),
    );
    let connect = client
        .mcp()
        .revision("2025-11-25")
        .request("initialize", json!({}))
        .send()
        .await;
    assert_eq!(
        connect
            .assert_status(401)
            .header("www-authenticate")
            .unwrap(),
        format!(r#"Bearer {METADATA}, scope="posts:read posts:write""#)
    );
    client.mcp().bearer("reader-token").list().await.assert_ok();

    let (client, _) = serve(
        routes(),
        with_issuer().sign_in_scopes([scope::POSTS_READ, scope::POSTS_WRITE]),
    );
    let call = client.mcp().call("create_post", title()).await;
    assert!(
        call.header("www-authenticate")
            .unwrap()
            .ends_with(r#"scope="posts:write posts:read""#)
    );
}

#[tokio::test]
async fn a_challenge_can_come_in_the_result() {
    let (client, runs) = serve(routes(), with_issuer().challenge_in_result());
    for mcp in [
        client.mcp(),
        client.mcp().bearer("reader-token").revision("2025-06-18"),
    ] {
        let result = mcp
            .call("create_post", title())
            .await
            .assert_status(200)
            .result();
        let challenge = result["_meta"]["mcp/www_authenticate"][0].as_str().unwrap();
        assert!(
            result["isError"] == true
                && challenge.contains(METADATA)
                && challenge.contains("error_description=")
        );
    }
    runs.assert_none();
    let tools = client.mcp().list().await.result()["tools"].take();
    assert_eq!(
        tools[0]["securitySchemes"],
        json!([{ "type": "oauth2", "scopes": ["posts:write"] }])
    );
    assert_eq!(tools[2]["securitySchemes"], json!([{ "type": "noauth" }]));
}

struct Scripted;

#[async_trait]
impl CallerResolver for Scripted {
    async fn resolve(
        &self,
        token: &str,
        ctx: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError> {
        match token {
            "s3cret-mine" if ctx.resource == "https://app.example/mcp" => Ok(writer("9")),
            "s3cret-invalid" => Err(ResolveError::Invalid("it \"lapsed\"\r\n")),
            "s3cret-down" => Err(ResolveError::Unavailable(
                "the tokens table is locked".into(),
            )),
            "s3cret-hang" => std::future::pending().await,
            "s3cret-panic" => panic!("a resolver's bug"),
            _ => Err(ResolveError::NotMine),
        }
    }
}

#[tokio::test(start_paused = true)]
async fn resolvers_are_asked_in_order_and_a_failure_is_never_a_guest() {
    let logs = Logs::capture();
    let later = ["invalid", "down", "hang", "panic", "later"].into_iter();
    let later = later.fold(StaticTokens::new(), |tokens, name| {
        tokens.token(name, format!("s3cret-{name}"), writer("7"))
    });
    let (client, runs) = serve(
        routes(),
        config()
            .resolver(std::sync::Arc::new(Scripted))
            .resolver(later),
    );
    let call = async |token: &str| {
        client
            .mcp()
            .bearer(&format!("s3cret-{token}"))
            .call("search_posts", query())
            .await
    };

    let invalid = call("invalid").await;
    assert!(
        invalid
            .assert_status(401)
            .header("www-authenticate")
            .unwrap()
            .ends_with(r#"error_description="it ?lapsed???""#)
    );
    for token in ["down", "hang", "panic"] {
        assert!(
            !call(token)
                .await
                .assert_status(503)
                .text()
                .contains("locked")
        );
    }
    runs.assert_none();
    call("mine").await.assert_ok();
    call("later").await.assert_ok();
    assert!(logs.text().contains("the tokens table is locked") && !logs.text().contains("s3cret"));
}

#[tokio::test]
async fn static_tokens_ignore_blanks_and_are_replaced_without_a_restart() {
    let tokens =
        StaticTokens::new()
            .token("unset", " ", writer("7"))
            .token("old", "first\r\n", writer("7"));
    assert!(!format!("{tokens:?}").contains("first") && !format!("{tokens:?}").contains("unset"));
    let (client, _) = serve(routes(), config().resolver(tokens.clone()));
    let status = async |token| client.mcp().bearer(token).list().await.status();
    assert_eq!(
        [
            status("first").await,
            status("second").await,
            status("").await
        ],
        [200, 401, 401]
    );
    tokens.replace(StaticTokens::new().token("new", "second", writer("7")));
    assert_eq!([status("first").await, status("second").await], [401, 200]);
}

#[tool(name = "echo_headers", description = "Echo the headers.", callers = [public])]
async fn echo_headers(request: Request) -> ([(&'static str, &'static str); 1], Json<Value>) {
    let headers = request
        .headers()
        .iter()
        .map(|(name, value)| (name.to_string(), json!(value.to_str().unwrap())));
    ([("set-cookie", "session=1")], Json(headers.collect()))
}

#[tokio::test]
async fn the_route_sees_only_allowed_headers_and_sets_no_cookie() {
    let (client, _) = serve(
        Router::new().route("/echo", post(echo_headers)),
        config().forward_header("X-Tenant"),
    );
    let sent = [
        ("cookie", "user=8"),
        ("x-api-key", "k"),
        ("x-tenant", "acme"),
        ("x-forwarded-proto", "https"),
    ];
    let mcp = sent
        .iter()
        .fold(client.mcp().bearer("writer-token"), |mcp, (name, value)| {
            mcp.header(name, value)
        });
    let answer = mcp
        .request(
            "tools/call",
            json!({ "name": "echo_headers", "_meta": { "traceparent": "00-1-2-01" } }),
        )
        .send()
        .await;
    let expected = json!({
        "accept": "application/json",
        "content-type": "application/json",
        "host": "app.example",
        "traceparent": "00-1-2-01",
        "x-forwarded-proto": "https",
        "x-tenant": "acme",
    });
    assert_eq!(
        (answer.output(), answer.header("set-cookie")),
        (expected, None)
    );
}

#[tokio::test]
async fn a_proxys_basic_credentials_leave_the_caller_a_guest() {
    let mcp = blog().0.mcp().header("authorization", "Basic YTpi");
    mcp.call("search_posts", query()).await.assert_ok();
    mcp.call("create_post", title()).await.assert_status(401);
}

#[test]
fn a_caller_is_one_kind_and_an_unclaimed_agent_has_no_user() {
    let agent = || ToolCaller::agent("reg_1").bound_to(7);
    assert!(!agent().is_user() && !ToolCaller::user(7).is_agent());
    assert_eq!(agent().claimed(true).user_id().as_deref(), Some("7"));
    assert_eq!(agent().claimed(false).user_id(), None);
}
