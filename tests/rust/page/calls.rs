//! A page's call, and the CSRF check on every write that a cookie authenticates.

use axum::Extension;
use axum::extract::{FromRequestParts, Request};
use axum::http::request::Parts;
use axum::middleware::{Next, from_fn};
use axum::response::Redirect;
use serde_json::json;
use suprnova_agents::routing::post;
use suprnova_agents::{Router, tool};

use crate::support::blog::*;

#[tokio::test]
async fn the_header_must_name_the_routes_own_tool() {
    let (client, runs) = blog();
    let user = client.acting_as(7);
    for name in ["search_posts", "no_such_tool", ""] {
        user.post("/posts")
            .json(&title())
            .header("suprnova-tool-call", name)
            .send()
            .await
            .assert_status(400);
    }
    for path in ["/posts", "/", "/missing"] {
        user.get(path)
            .header("suprnova-tool-call", "create_post")
            .send()
            .await
            .assert_status(400);
    }
    client
        .tool("create_post", title())
        .send()
        .await
        .assert_status(401);
    runs.assert_none();
}

#[tokio::test]
async fn another_site_cannot_write_with_the_users_cookie() {
    let (client, runs) = serve(
        routes(),
        config().csrf_trusted_origin("https://WWW.example/"),
    );
    let click = || {
        client
            .post("/posts")
            .header("cookie", "user=7")
            .form(&[("title", "Hello")])
    };
    for site in ["cross-site", "same-site"] {
        click()
            .header("sec-fetch-site", site)
            .header("origin", "https://other.example")
            .send()
            .await
            .assert_status(403);
        client
            .acting_as(7)
            .tool("create_post", title())
            .header("sec-fetch-site", site)
            .send()
            .await
            .assert_status(403);
    }
    for origin in ["https://other.example", "null"] {
        click()
            .without_header("sec-fetch-site")
            .header("origin", origin)
            .send()
            .await
            .assert_status(403);
    }
    runs.assert_none();

    click().header("origin", "null").send().await.assert_ok();
    click()
        .without_header("sec-fetch-site")
        .header("origin", APP_URL)
        .header("host", "upstream:3000")
        .send()
        .await
        .assert_ok();
    click()
        .header("sec-fetch-site", "same-site")
        .header("origin", "https://www.example")
        .send()
        .await
        .assert_ok();
}

#[tool(name = "sign_guestbook", description = "Sign.", callers = [public])]
async fn sign(Extension(runs): Extension<Runs>) -> Redirect {
    runs.add("sign");
    Redirect::to("/thanks")
}

#[tokio::test]
async fn a_public_tool_is_guarded_only_when_a_cookie_signs_someone_in() {
    let (client, runs) = serve(Router::new().route("/sign", post(sign)), config());
    let cross_site = || client.post("/sign").header("sec-fetch-site", "cross-site");
    cross_site()
        .header("cookie", "user=7")
        .send()
        .await
        .assert_status(403);
    runs.assert_none();
    cross_site().send().await.assert_status(303);
}

struct SendsToLogin;

impl<S: Sync> FromRequestParts<S> for SendsToLogin {
    type Rejection = Redirect;

    async fn from_request_parts(_: &mut Parts, _: &S) -> Result<Self, Redirect> {
        Err(Redirect::to("/login"))
    }
}

#[tool(name = "behind_extractor", description = "Never run.", callers = [public])]
async fn behind_extractor(_: SendsToLogin) {}

#[tokio::test]
async fn a_redirect_is_a_success_only_if_the_handler_ran() {
    let (client, _) = serve(Router::new().route("/sign", post(sign)), config());
    let answer = client.tool("sign_guestbook", json!({})).send().await;
    assert_eq!(
        answer.assert_status(204).header("suprnova-tool-redirect"),
        Some("/thanks")
    );
    assert!(
        client
            .mcp()
            .call("sign_guestbook", json!({}))
            .await
            .assert_ok()
            .text()
            .contains("/thanks")
    );

    let wall = from_fn(async |_: Request, _: Next| Redirect::to("/login"));
    let routes = Router::new()
        .route("/sign", post(sign).layer(wall))
        .route("/other", post(behind_extractor));
    let (client, _) = serve(routes, config());
    for tool in ["sign_guestbook", "behind_extractor"] {
        client.tool(tool, json!({})).send().await.assert_status(303);
        assert!(client.mcp().call(tool, json!({})).await.is_error());
    }
}
