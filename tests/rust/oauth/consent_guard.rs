use axum::extract::{Path, Request};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde_json::json;
use suprnova_agents::routing::{get, post};
use suprnova_agents::testing::{TestRequest, TestResponse};
use suprnova_agents::{
    AgentApprovals, ApprovalDecision, ConsentPageHeaders, FORM_TOOL_FIELD, FORM_TOOL_HEADER,
    Refusal, TOOL_CALL_HEADER, ToolCaller, tool, tool_input,
};

use super::fixture::*;
use crate::support::blog::{self, Runs};

async fn approve(approvals: AgentApprovals, Path(id): Path<String>) -> Result<Response, Refusal> {
    Ok(match approvals.decide(&id, true).await? {
        ApprovalDecision::Redirect(url) => approvals.hand_off(&url),
        ApprovalDecision::Ended | ApprovalDecision::SignIn => StatusCode::NOT_FOUND.into_response(),
    })
}

#[tool_input]
struct Consent {
    /// The pending authorization.
    id: String,
}

#[tool(name = "give_consent", description = "Approve a client.", callers = [user], input = Consent)]
async fn give_consent(approvals: AgentApprovals, input: Consent) -> Result<Json<bool>, Refusal> {
    Ok(Json(
        approvals.decide(&input.id, true).await? != ApprovalDecision::Ended,
    ))
}

/// Stands for an app's own CSRF check and security headers.
async fn outer_layer(request: Request, next: Next) -> Response {
    let mut response = match request.headers().contains_key("x-bad-token") {
        true => StatusCode::FORBIDDEN.into_response(),
        false => next.run(request).await,
    };
    let policy = HeaderValue::from_static("script-src 'nonce-1'; Frame-Ancestors *;");
    let headers = response.headers_mut();
    headers
        .entry(header::CONTENT_SECURITY_POLICY)
        .or_insert(policy);
    headers.insert(
        header::X_FRAME_OPTIONS,
        HeaderValue::from_static("SAMEORIGIN"),
    );
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("public"));
    response
}

fn serve(world: &World, custom_page: bool) -> Node {
    let server = match custom_page {
        true => world.server().custom_approval_page("/consent"),
        false => world.server(),
    };
    let routes = blog::routes()
        .route("/consent", get(async || "the app's page"))
        .route(
            "/guarded/{id}",
            post(approve).route_layer(ConsentPageHeaders),
        )
        .route("/bare/{id}", post(approve))
        .route("/by-tool", post(give_consent));
    let app = routes
        .agents(world.config(server))
        .layer(Extension(Runs::default()));
    world.node_of(app.layer(from_fn(outer_layer)).finish())
}

#[track_caller]
fn assert_protected(answer: &TestResponse) {
    let policy = answer.header("content-security-policy").unwrap();
    assert!(
        policy.ends_with("frame-ancestors 'none'") && !policy.contains('*'),
        "{answer:?}"
    );
    let others =
        ["x-frame-options", "cache-control", "referrer-policy"].map(|name| answer.header(name));
    assert_eq!(
        others,
        ["DENY", "no-store", "no-referrer"].map(Some),
        "{answer:?}"
    );
}

#[tokio::test]
async fn no_tool_call_and_no_form_tool_decides_or_revokes() {
    let node = serve(&World::new().await, false);
    let tokens = node.connect(&[]).await;
    let page = node
        .ann
        .get("/oauth/connected")
        .send()
        .await
        .text()
        .into_owned();
    let grant = &page[page.find("grt_").unwrap()..][..26];
    let id = node.pending(&[]).await;
    let form = [
        ("authorization", id.as_str()),
        ("decision", "approve"),
        ("grant", grant),
    ];
    let multipart = format!(
        "--b\r\nContent-Disposition: form-data; name=\"{FORM_TOOL_FIELD}\"\r\n\r\n1\r\n--b--"
    );
    for path in [
        "/oauth/approve",
        "/oauth/connected",
        &format!("/oauth/authorizations/{id}"),
        &format!("/guarded/{id}"),
    ] {
        let post = || node.ann.post(path).form(&form);
        for request in [
            post().header(FORM_TOOL_HEADER, "1"),
            post().form(&with(&form, &[(FORM_TOOL_FIELD, "1")])),
            post()
                .header("content-type", "multipart/form-data; boundary=b")
                .body(multipart.clone()),
            node.ann
                .post(&format!("{path}?{FORM_TOOL_FIELD}=1"))
                .form(&form),
        ] {
            request
                .send()
                .await
                .assert_status(403)
                .assert_error("Only the user");
        }
        assert!(
            post()
                .header(TOOL_CALL_HEADER, "create_post")
                .send()
                .await
                .status()
                .is_client_error()
        );
    }
    let over_mcp = node.guest.mcp().as_caller(ToolCaller::user("ann"));
    over_mcp
        .call("give_consent", json!({ "id": id }))
        .await
        .assert_error("Only the user");
    node.ann
        .tool("give_consent", json!({ "id": id }))
        .send()
        .await
        .assert_status(403);
    let bare = || node.ann.post(&format!("/bare/{id}"));
    bare()
        .header(FORM_TOOL_HEADER, "1")
        .send()
        .await
        .assert_status(403);
    bare()
        .form(&[(FORM_TOOL_FIELD, "1")])
        .send()
        .await
        .assert_status(500)
        .assert_error("ConsentPageHeaders");

    node.call(&tokens.access).await.assert_ok();
    node.ann
        .post(&format!("/guarded/{id}"))
        .form(&form)
        .send()
        .await
        .assert_status(303);
    node.ann
        .post("/oauth/connected")
        .form(&form)
        .send()
        .await
        .assert_status(303);
    node.call(&tokens.access).await.assert_status(401);
}

#[tokio::test]
async fn a_null_origin_passes_only_from_the_same_origin() {
    let node = serve(&World::new().await, false);
    let id = node.pending(&[]).await;
    let form = [("authorization", id.as_str()), ("decision", "approve")];
    let from = |path: &str, origin| -> TestRequest {
        node.ann.post(path).form(&form).header("origin", origin)
    };
    for path in [
        "/oauth/approve",
        "/oauth/connected",
        &format!("/oauth/authorizations/{id}"),
        &format!("/guarded/{id}"),
    ] {
        for request in [
            from(path, "null").without_header("sec-fetch-site"),
            from(path, "null").header("sec-fetch-site", "cross-site"),
            from(path, "https://blog.app.example").header("sec-fetch-site", "same-site"),
        ] {
            request.send().await.assert_status(403);
        }
    }
    from("/oauth/approve", "null")
        .send()
        .await
        .assert_status(303);
}

#[tokio::test]
async fn the_headers_hold_on_every_answer_whatever_outer_layers_do() {
    let node = serve(&World::new().await, false);
    let id = node.pending(&[]).await;
    let paths = [
        authorize_path(&[]),
        format!("/oauth/approve?authorization={id}"),
        format!("/oauth/authorizations/{id}"),
    ];
    for path in
        paths
            .iter()
            .map(String::as_str)
            .chain(["/oauth/approve", "/oauth/connected", "/guarded/x"])
    {
        for request in [
            node.ann.get(path),
            node.guest.get(path),
            node.ann.post(path),
        ] {
            let answer = request.send().await;
            // A route layer never sees a method that its route lacks.
            if (path, answer.status().as_u16()) != ("/guarded/x", 405) {
                assert_protected(&answer);
            }
        }
    }
    let refused = node
        .ann
        .post("/oauth/approve")
        .header("x-bad-token", "1")
        .send()
        .await;
    assert_protected(refused.assert_status(403));
    let large = node
        .ann
        .post("/oauth/approve")
        .body(vec![b'a'; 64 * 1024 + 1])
        .send()
        .await;
    assert_protected(large.assert_status(413));
    assert_eq!(
        node.ann.get("/").send().await.header("x-frame-options"),
        Some("SAMEORIGIN")
    );
}

#[tokio::test]
async fn a_custom_page_takes_the_users_and_keeps_the_rest_of_its_policy() {
    let node = serve(&World::new().await, true);
    let answer = node.authorize(&[]).await;
    assert!(location(&answer).starts_with("/consent?authorization="));
    let page = node.ann.get(location(&answer)).send().await;
    assert_protected(&page);
    assert_eq!(
        page.header("content-security-policy"),
        Some("script-src 'nonce-1'; frame-ancestors 'none'")
    );
    assert_protected(
        &node
            .ann
            .get("/consent")
            .header("x-bad-token", "1")
            .send()
            .await,
    );
    node.ann
        .get("/consent")
        .header(TOOL_CALL_HEADER, "search_posts")
        .send()
        .await
        .assert_status(403);
    node.ann
        .get("/oauth/approve")
        .send()
        .await
        .assert_status(404);
}
