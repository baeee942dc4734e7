use suprnova_agents::Endpoint;

use super::fixture::*;
use crate::support::blog;
use crate::support::databases::{TestDatabase, on_both_databases};
use crate::support::logs::Logs;

on_both_databases!(
    an_access_token_lasts_an_hour,
    a_token_works_only_at_its_own_endpoint,
    a_password_change_or_a_deleted_user_ends_the_grant,
    revoking_holds_on_another_node_at_once,
    only_the_holder_revokes_and_unknown_tokens_answer_200,
);

async fn an_access_token_lasts_an_hour(database: TestDatabase) {
    let node = World::on(database).node();
    let tokens = node.connect(&[]).await;
    node.call(&tokens.refresh).await.assert_status(401);
    node.call(&node.code(&[]).await).await.assert_status(401);
    node.world.clock.advance(59 * MINUTE);
    node.call(&tokens.access).await.assert_ok();
    node.world.clock.advance(MINUTE);
    let answer = node.call(&tokens.access).await;
    assert!(
        answer
            .assert_status(401)
            .header("www-authenticate")
            .unwrap()
            .contains("invalid_token")
    );
}

async fn a_token_works_only_at_its_own_endpoint(database: TestDatabase) {
    let world = World::on(database);
    let config = world
        .config(world.server())
        .endpoint(Endpoint::at("/mcp/admin").tools(["delete_post"]));
    let node = world.serve(blog::routes(), config);
    let main = node.connect(&[]).await;
    let admin = node
        .connect(&[("resource", "https://app.example/mcp/admin")])
        .await;
    let at_admin = |token: &str| node.guest.mcp().at("/mcp/admin").bearer(token);
    at_admin(&admin.access).list().await.assert_ok();
    at_admin(&main.access).list().await.assert_status(401);
    node.call(&admin.access).await.assert_status(401);

    let moved = node
        .refresh(
            &main.refresh,
            &[("resource", "https://app.example/mcp/admin")],
        )
        .await;
    assert_refused(&moved, 400, "invalid_target");
    let renewed = Tokens::of(&node.refresh(&admin.refresh, &[]).await);
    at_admin(&renewed.access).list().await.assert_ok();
}

async fn a_password_change_or_a_deleted_user_ends_the_grant(database: TestDatabase) {
    let node = World::on(database).node();
    let users = &node.world.users;
    for end in [&(|| users.change_password("ann")) as &dyn Fn(), &|| {
        users.delete("ann")
    }] {
        let tokens = node.connect(&[]).await;
        users.change_password("bob");
        node.call(&tokens.access).await.assert_ok();
        end();
        node.call(&tokens.access).await.assert_status(401);
        assert_refused(
            &node.refresh(&tokens.refresh, &[]).await,
            400,
            "invalid_grant",
        );
    }
}

async fn revoking_holds_on_another_node_at_once(database: TestDatabase) {
    let world = World::on(database);
    let (node, other) = (world.node(), world.node());
    let first = node.connect(&[]).await;
    other.call(&first.access).await.assert_ok();
    node.revoke(&first.access, &[("token_type_hint", "refresh_token")])
        .await
        .assert_status(200);
    other.call(&first.access).await.assert_status(401);

    let second = Tokens::of(&node.refresh(&first.refresh, &[]).await);
    other.call(&second.access).await.assert_ok();
    node.revoke(&second.refresh, &[("client_id", "")])
        .await
        .assert_status(200);
    other.call(&second.access).await.assert_status(401);
    assert_refused(
        &other.refresh(&second.refresh, &[]).await,
        400,
        "invalid_grant",
    );
}

async fn only_the_holder_revokes_and_unknown_tokens_answer_200(database: TestDatabase) {
    let node = World::on(database).node();
    let tokens = node.connect(&[]).await;
    for unknown in ["sna_rt_unknown", "anything"] {
        assert_eq!(
            node.revoke(unknown, &[]).await.assert_status(200).text(),
            ""
        );
    }
    assert_refused(&node.revoke("", &[]).await, 400, "invalid_request");
    assert_refused(
        &node
            .revoke(&tokens.refresh, &[("client_id", "other")])
            .await,
        400,
        "invalid_grant",
    );
    node.call(&tokens.access).await.assert_ok();
}

#[tokio::test]
async fn other_resolvers_still_get_their_tokens() {
    assert_eq!(Node::new().await.call("writer-token").await.status(), 401);
    let world = World::new().await;
    let node = world.serve(blog::routes(), blog::config().oauth_server(world.server()));
    assert_eq!(node.call("writer-token").await.output()["author"], "7");
}

#[tokio::test]
async fn the_log_tells_of_grants_and_holds_no_secret() {
    let logs = Logs::capture();
    let node = Node::new().await;
    let code = node.code(&[]).await;
    let tokens = Tokens::of(&node.exchange(&code, &[]).await);
    node.call(&tokens.access).await.assert_ok();
    node.exchange(&code, &[]).await.assert_status(400);
    let log = logs.text();
    assert!(log.contains("grant created") && log.contains("a second use of its code"));
    for secret in [&code, &tokens.access, &tokens.refresh, VERIFIER] {
        assert!(!log.contains(secret));
    }
}
