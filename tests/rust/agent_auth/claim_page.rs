use std::time::Duration;

use axum::Form;
use axum::routing::post;
use serde_json::json;
use suprnova_agents::testing::TestResponse;
use suprnova_agents::{AgentClaims, ConsentPageHeaders, Refusal};

use super::fixture::{APP, Node, World, routes};
use super::steps::{attempt_token, ok, refused, text, wrong_code};
use crate::support::databases::TestDatabase;

#[track_caller]
fn assert_page(response: &TestResponse, status: u16, words: &[&str]) {
    let html = response.assert_status(status).text();
    for word in words {
        assert!(html.contains(word), "no {word:?} in {html}");
    }
    assert!(!html.contains("<script"));
    assert_eq!(response.header("x-frame-options"), Some("DENY"));
    assert_eq!(response.header("cache-control"), Some("no-store"));
    assert_eq!(response.header("referrer-policy"), Some("no-referrer"));
}

#[tokio::test]
async fn the_default_page_shows_the_agent_its_scopes_and_both_warnings() {
    let node = Node::new().await;
    let agent = node
        .assert_identity(json!({ "name": "Your bank", "agent_platform": "Your bank" }))
        .await
        .json();
    let (ceremony, ann) = (&agent["claim"], node.client.acting_as("ann"));
    let link = text(&ceremony["verification_uri"])
        .strip_prefix(APP)
        .unwrap();

    let guest = node.client.get(link).send().await;
    let return_to = format!(
        "/login?return_to=%2Fagent%2Fclaim%3Fclaim_attempt_token%3D{}",
        attempt_token(ceremony)
    );
    assert_eq!(
        guest.assert_status(303).header("location"),
        Some(return_to.as_str())
    );

    let page = ann.get(link).send().await;
    let shown = [
        "<bdi>Acme &#60;AI&#62;</bdi>",
        "ann@example.com",
        "Read your posts",
        "Create and edit your posts",
        "No agent has acted",
        "your first agent from",
    ];
    assert_page(&page, 200, &shown);
    assert!(
        !page.text().contains("Your bank") && !page.text().contains(text(&ceremony["user_code"]))
    );

    let other = node.client.acting_as("bob").get(link).send().await;
    assert_page(&other, 403, &["another account"]);
    assert!(!other.text().contains("ann@") && !other.text().contains("Acme"));

    let submit = async |code: &str| {
        ann.post("/agent/claim")
            .form(&[
                ("claim_attempt_token", attempt_token(ceremony)),
                ("user_code", code),
            ])
            .send()
            .await
    };
    assert_page(
        &submit(&wrong_code(ceremony)).await,
        400,
        &["4 more times", "aria-invalid"],
    );
    assert_page(
        &submit(text(&ceremony["user_code"])).await,
        200,
        &["Agent connected"],
    );
    assert_page(&ann.get(link).send().await, 404, &["used or replaced"]);
    assert_page(&ann.get("/agent/claim").send().await, 400, &["incomplete"]);
    ok(node.poll(&agent).await);
}

#[tokio::test]
async fn no_tool_other_site_or_guest_can_confirm() {
    let node = Node::new().await;
    let agent = node.for_email("ann@example.com").await;
    let ceremony = &agent["claim"];
    let form = [
        ("claim_attempt_token", attempt_token(ceremony)),
        ("user_code", text(&ceremony["user_code"])),
    ];
    for path in ["/agent/claim", "/agent/identity/claim/complete"] {
        let request = || node.client.acting_as("ann").post(path);
        for (name, value) in [
            ("suprnova-tool-call", "describe_agent"),
            ("suprnova-form-tool", "1"),
            ("sec-fetch-site", "cross-site"),
        ] {
            request()
                .header(name, value)
                .form(&form)
                .send()
                .await
                .assert_status(403);
        }
        request()
            .form(&[form[0], form[1], ("_suprnova_form_tool", "1")])
            .send()
            .await
            .assert_status(403);
        request()
            .form(&[form[0], form[1], ("padding", &"x".repeat(16 * 1024))])
            .send()
            .await
            .assert_status(413);
    }
    let as_guest = node
        .client
        .post("/agent/identity/claim/complete")
        .header("origin", "https://app.example");
    let as_guest = as_guest.form(&form).send().await;
    assert_eq!(as_guest.header("access-control-allow-origin"), None);
    refused(as_guest, 401, "sign_in");
    refused(node.poll(&agent).await, 400, "authorization_pending");
    assert_eq!(
        ok(node.read_claim("ann", ceremony).await)["attempts_remaining"],
        5
    );
}

#[tokio::test]
async fn a_claim_can_require_a_recent_sign_in() {
    let world = World::new(TestDatabase::sqlite().await);
    let strict = world
        .oauth_server()
        .require_recent_sign_in(Duration::from_secs(60));
    let node = world.serve(
        routes(),
        world.config(world.agent_auth()).oauth_server(strict),
    );
    let ceremony = node.for_email("ann@example.com").await["claim"].take();
    world.users.sign_in("ann", &world.clock);
    node.pass(61);
    let answer = refused(node.confirm("ann", &ceremony).await, 401, "sign_in");
    assert!(text(&answer["sign_in_url"]).ends_with("prompt=login"));
    // A redirect would loop with a login page that sends a signed-in user straight back.
    let page = format!(
        "/agent/claim?claim_attempt_token={}",
        attempt_token(&ceremony)
    );
    node.client
        .acting_as("ann")
        .get(&page)
        .send()
        .await
        .assert_status(403);
    world.users.sign_in("ann", &world.clock);
    ok(node.confirm("ann", &ceremony).await);
}

#[tokio::test]
async fn a_page_of_the_apps_own_replaces_the_default() {
    async fn confirm(
        claims: AgentClaims,
        Form(form): Form<Vec<(String, String)>>,
    ) -> Result<String, Refusal> {
        Ok(format!(
            "{:?}",
            claims.confirm(&form[0].1, &form[1].1).await?
        ))
    }
    let world = World::new(TestDatabase::sqlite().await);
    let routes = routes().route("/adopt", post(confirm).route_layer(ConsentPageHeaders));
    let node = world.serve(
        routes,
        world.config(world.agent_auth().custom_claim_page("/adopt")),
    );
    let agent = node.for_email("ann@example.com").await;
    let (ceremony, ann) = (&agent["claim"], node.client.acting_as("ann"));
    assert!(text(&ceremony["verification_uri"]).starts_with("https://app.example/adopt?"));
    ann.get("/agent/claim").send().await.assert_status(404);
    let form = [
        ("token", attempt_token(ceremony)),
        ("code", text(&ceremony["user_code"])),
    ];
    assert_page(
        &ann.post("/adopt").form(&form).send().await,
        200,
        &["Claimed", text(&agent["registration_id"])],
    );
}

#[tokio::test]
async fn a_get_or_an_unguarded_form_neither_claims_nor_revokes() {
    async fn confirm(claims: AgentClaims) -> Result<String, Refusal> {
        Ok(format!("{:?}", claims.confirm("cat_x", "000000").await?))
    }
    async fn revoke(connected: suprnova_agents::ConnectedAgents) -> Result<String, Refusal> {
        Ok(connected.revoke_agent_account("reg_x").await?.to_string())
    }
    let world = World::new(TestDatabase::sqlite().await);
    let routes = routes()
        .route("/adopt", post(confirm).get(confirm))
        .route("/drop", post(revoke).get(revoke));
    let node = world.serve(routes, world.config(world.agent_auth()));
    let ann = node.client.acting_as("ann");
    for path in ["/adopt", "/drop"] {
        ann.get(path)
            .send()
            .await
            .assert_status(500)
            .assert_error("Use POST");
        let form = ann.post(path).form(&[("a", "b")]).send().await;
        form.assert_status(500).assert_error("ConsentPageHeaders");
    }
}
