use axum::http::request::Parts;
use serde_json::json;
use suprnova_agents::{Account, CsrfToken, Host, HostError};

use super::fixture::*;
use crate::support::blog::{self, APP_URL};

async fn page(node: &Node, id: &str) -> String {
    let page = node
        .ann
        .get(&format!("/oauth/approve?authorization={id}"))
        .send()
        .await;
    page.assert_status(200).text().into_owned()
}

#[tokio::test]
async fn the_page_shows_the_client_where_it_leads_and_each_scope() {
    let node = Node::new().await;
    let html = page(&node, &node.pending(&[]).await).await;
    for shown in [
        ">Editor</bdi>",
        ">editor.example</bdi>",
        CALLBACK,
        "ann@example.com",
        "Read your posts",
        "Create and edit your posts",
    ] {
        assert!(html.contains(shown), "{shown} in {html}");
    }
    for absent in ["Delete your posts", "<script", "warning"] {
        assert!(!html.contains(absent), "{absent} in {html}");
    }
    let styles = node.guest.get("/oauth/consent.css").send().await;
    assert_eq!(
        styles.header("content-type"),
        Some("text/css; charset=utf-8")
    );
}

#[tokio::test]
async fn what_a_client_chose_stays_text_and_comes_with_a_warning() {
    let node = Node::new().await;
    let uri = "http://localhost/\"><img/src='x'>";
    let id = node.register_public("</bdi><img src=\"x\">", uri).await;
    let as_client = [("client_id", id.as_str()), ("redirect_uri", uri)];
    let pending = node.pending(&as_client).await;
    let approval = page(&node, &pending).await;
    assert!(
        approval.contains("nobody has checked it") && approval.contains("a program on this device")
    );

    let request = node
        .ann
        .post("/oauth/approve")
        .header("sec-fetch-mode", "navigate");
    let hand_off = request
        .form(&[("authorization", &pending), ("decision", "approve")])
        .send()
        .await;
    assert!(
        hand_off
            .assert_status(200)
            .text()
            .contains(r#"content="0; url=http://localhost/&#34;"#)
    );
    node.connect(&as_client).await;
    let connected = node.ann.get("/oauth/connected").send().await;
    for html in [approval.into(), hand_off.text(), connected.text()] {
        assert!(
            html.contains("&#60;img") && !html.contains("<img"),
            "{html}"
        );
    }
}

#[tokio::test]
async fn only_scopes_that_were_shown_and_left_ticked_are_granted() {
    let node = Node::new().await;
    let cases: [(Changes<'_>, _); 2] = [
        (
            &[("scope", "posts:read"), ("scope", "posts:delete")],
            "posts:read",
        ),
        (&[], ""),
    ];
    for (ticked, granted) in cases {
        let id = node.pending(&[]).await;
        let form = [
            ("authorization", id.as_str()),
            ("decision", "approve"),
            ("choose_scopes", "1"),
        ];
        let answer = node
            .ann
            .post("/oauth/approve")
            .form(&with(&form, ticked))
            .send()
            .await;
        let tokens = Tokens::of(&node.exchange(&query_of(&answer)["code"], &[]).await);
        assert_eq!(tokens.scope, granted);
        node.call(&tokens.access).await.assert_status(403);
        assert_eq!(
            Tokens::of(&node.refresh(&tokens.refresh, &[]).await).scope,
            granted
        );
    }
}

#[tokio::test]
async fn a_denial_carries_state_and_iss_and_spends_the_request() {
    let node = Node::new().await;
    let id = node.pending(&[]).await;
    for unclear in ["maybe", ""] {
        node.decide(&id, unclear).await.assert_status(400);
    }
    let back = query_of(&node.decide(&id, "deny").await);
    assert_eq!(
        [&back["error"], &back["state"], &back["iss"]],
        ["access_denied", "a b&c", APP_URL]
    );
    assert!(!back.contains_key("code"));
    node.decide(&id, "approve")
        .await
        .assert_status(404)
        .assert_error("has ended");
}

#[tokio::test]
async fn a_request_is_only_its_users_and_lapses() {
    let node = Node::new().await;
    let id = node.pending(&[]).await;
    let (path, form) = (
        format!("/oauth/approve?authorization={id}"),
        [("decision", "approve"), ("authorization", &id)],
    );
    let bob = node.guest.acting_as("bob");
    assert!(
        !bob.get(&path)
            .send()
            .await
            .assert_status(404)
            .text()
            .contains("Editor")
    );
    bob.post("/oauth/approve")
        .form(&form)
        .send()
        .await
        .assert_status(404);
    for answer in [
        node.guest.get(&path).send().await,
        node.guest.post("/oauth/approve").form(&form).send().await,
    ] {
        assert_eq!(query_of(&answer)["return_to"], path);
    }
    page(&node, &id).await;
    node.world.clock.advance(15 * MINUTE);
    node.decide(&id, "approve").await.assert_status(404);
}

#[tokio::test]
async fn a_page_can_read_and_decide_by_json() {
    let node = Node::new().await;
    let path = format!("/oauth/authorizations/{}", node.pending(&[]).await);
    let approval = node.ann.get(&path).send().await.output();
    assert_eq!(
        approval["scopes"][0],
        json!({ "name": "posts:read", "description": "Read your posts" })
    );
    assert!(text(&approval["expires_at"]).ends_with('Z'));
    let guest = node.guest.get(&path).send().await;
    assert!(text(&guest.assert_status(401).json()["sign_in_url"]).starts_with("/login?"));
    node.guest
        .acting_as("bob")
        .get(&path)
        .send()
        .await
        .assert_status(404);

    let decision = json!({ "decision": "approve", "scopes": ["posts:write"] });
    let url = text(&node.ann.post(&path).json(&decision).send().await.output()["redirect_to"]);
    let code = url.split(['=', '&']).nth(1).unwrap();
    assert_eq!(
        Tokens::of(&node.exchange(code, &[]).await).scope,
        "posts:write"
    );
    node.ann
        .post(&path)
        .json(&decision)
        .send()
        .await
        .assert_status(404);

    let path = format!("/oauth/authorizations/{}", node.pending(&[]).await);
    let denied = node
        .ann
        .post(&path)
        .form(&[("decision", "deny")])
        .send()
        .await
        .output();
    assert!(text(&denied["redirect_to"]).contains("error=access_denied"));
}

#[tokio::test]
async fn consent_can_require_a_recent_sign_in() {
    let node = World::new()
        .await
        .node_with(|server| server.require_recent_sign_in(5 * MINUTE));
    let World { users, clock, .. } = &node.world;
    let id = node.pending(&[]).await;
    node.decide(&id, "approve")
        .await
        .assert_status(403)
        .assert_error("prompt=login");
    users.sign_in("ann", clock);
    page(&node, &id).await;
    clock.advance(6 * MINUTE);
    node.decide(&id, "approve")
        .await
        .assert_status(403)
        .assert_error("Sign in again");
    node.ann
        .get("/oauth/connected")
        .send()
        .await
        .assert_status(200);
    users.sign_in("ann", clock);
    assert!(query_of(&node.decide(&id, "approve").await).contains_key("code"));
}

/// Ann is always signed in, and the app has a CSRF token.
struct WithToken;

impl Host for WithToken {
    async fn viewer(&self, _: &mut Parts) -> Result<Option<Account>, HostError> {
        self.account("ann").await
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        Ok(Some(Account::new(id, "")))
    }

    fn csrf_token(&self, _: &Parts) -> Option<CsrfToken> {
        Some(CsrfToken::new("_token", "t0ken"))
    }
}

#[tokio::test]
async fn the_forms_carry_the_apps_csrf_token() {
    let world = World::new().await;
    let mut node = world.serve(blog::routes(), world.config(world.server()).host(WithToken));
    node.ann = node.guest.clone();
    node.connect(&[]).await;
    let field = r#"name="_token" value="t0ken""#;
    assert!(page(&node, &node.pending(&[]).await).await.contains(field));
    assert!(
        node.ann
            .get("/oauth/connected")
            .send()
            .await
            .text()
            .contains(field)
    );
}
