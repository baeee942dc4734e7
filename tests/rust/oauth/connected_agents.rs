use axum::Json;
use axum::extract::Path;
use serde_json::{Value, json};
use suprnova_agents::routing::get;
use suprnova_agents::{ConnectedAgents, Refusal, Router};

use super::fixture::*;
use crate::support::blog;
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    revoke_on_the_page_cuts_a_client_off,
    a_user_sees_and_revokes_only_their_own,
    grants_that_have_ended_are_not_listed,
);

async fn list(connected: ConnectedAgents) -> Result<Json<Value>, Refusal> {
    let (grants, agents) = (
        connected.client_grants().await?,
        connected.agent_accounts().await?,
    );
    Ok(Json(json!({ "grants": grants, "agents": agents })))
}

async fn revoke(connected: ConnectedAgents, Path(id): Path<String>) -> Result<Json<bool>, Refusal> {
    connected.revoke_client_grant(&id).await.map(Json)
}

fn routes() -> Router {
    blog::routes()
        .route("/mine", get(list))
        .route("/mine/{id}", get(revoke).post(revoke))
}

fn serve(database: TestDatabase) -> Node {
    let world = World::on(database);
    world.serve(routes(), world.config(world.server()))
}

async fn grants(node: &Node) -> Vec<Value> {
    node.ann.get("/mine").send().await.output()["grants"]
        .as_array()
        .unwrap()
        .clone()
}

async fn revoke_on_the_page_cuts_a_client_off(database: TestDatabase) {
    let node = serve(database);
    let kept = node.connect(&[("client_id", "other")]).await;
    node.world.clock.advance(MINUTE);
    let tokens = node.connect(&[]).await;
    let id = text(&grants(&node).await[0]["id"]);
    let page = node.ann.get("/oauth/connected").send().await;
    assert!(
        page.text()
            .contains(&format!(r#"name="grant" value="{id}""#))
    );

    let answer = node
        .ann
        .post("/oauth/connected")
        .form(&[("grant", &id)])
        .send()
        .await;
    let page = node.ann.get(location(&answer)).send().await;
    assert!(page.text().contains("Access was revoked") && !page.text().contains(&id));
    node.call(&tokens.access).await.assert_status(401);
    assert_refused(
        &node.refresh(&tokens.refresh, &[]).await,
        400,
        "invalid_grant",
    );
    node.call(&kept.access).await.assert_ok();
}

async fn a_user_sees_and_revokes_only_their_own(database: TestDatabase) {
    let node = serve(database);
    let tokens = node.connect(&[]).await;
    let grant = grants(&node).await.remove(0);
    assert_eq!(
        [
            &grant["client_id"],
            &grant["client_name"],
            &grant["client_host"]
        ],
        [CLIENT, "Editor", "editor.example"]
    );
    let (path, bob) = (
        format!("/mine/{}", text(&grant["id"])),
        node.guest.acting_as("bob"),
    );
    assert_eq!(
        bob.get("/mine").send().await.output(),
        json!({ "grants": [], "agents": [] })
    );
    assert_eq!(bob.post(&path).send().await.output(), false);
    assert_eq!(node.ann.post("/mine/%00").send().await.output(), false);
    node.guest.post(&path).send().await.assert_status(401);
    node.ann
        .get(&path)
        .send()
        .await
        .assert_status(500)
        .assert_error("Use POST");
    let sign_in = node.guest.get("/oauth/connected").send().await;
    assert_eq!(query_of(&sign_in)["return_to"], "/oauth/connected");
    node.call(&tokens.access).await.assert_ok();

    assert_eq!(node.ann.post(&path).send().await.output(), true);
    assert_eq!(node.ann.post(&path).send().await.output(), false);
}

async fn grants_that_have_ended_are_not_listed(database: TestDatabase) {
    let node = serve(database);
    node.connect(&[]).await;
    node.world.clock.advance(29 * DAY);
    node.connect(&[]).await;
    assert_eq!(grants(&node).await.len(), 2);
    node.world.clock.advance(DAY);
    assert_eq!(grants(&node).await.len(), 1);
    node.world.users.change_password("ann");
    assert_eq!(grants(&node).await.len(), 0);
}

#[tokio::test]
async fn without_an_oauth_server_the_answer_names_the_builder() {
    let (client, _) = blog::serve(routes(), blog::config());
    let answer = client.acting_as("7").get("/mine").send().await;
    answer
        .assert_status(500)
        .assert_error("AgentsConfig::oauth_server");
}
