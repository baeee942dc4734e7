use std::time::Duration;

use axum::http::request::Parts;
use suprnova_agents::{Account, CallLimit, Host, HostError};

use super::fixture::*;
use crate::support::blog;
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    a_token_rotates_and_its_reuse_revokes_the_grant,
    of_fifty_refreshes_at_once_on_two_nodes_one_succeeds,
    within_the_grace_ten_succeed_and_after_it_reuse_revokes,
    a_refresh_narrows_scopes_and_never_widens_them,
    a_wrong_refresh_spends_nothing,
    each_refresh_starts_the_lifetime_anew,
);

async fn refresh_at_once(count: usize, nodes: &[Node; 2], token: &str) -> Vec<Tokens> {
    let answers = at_once(count, |n| {
        let (node, token) = (nodes[n % 2].clone(), token.to_owned());
        async move { node.refresh(&token, &[]).await }
    });
    winners(&answers.await)
}

async fn a_token_rotates_and_its_reuse_revokes_the_grant(database: TestDatabase) {
    let node = World::on(database).node();
    let (first, other_grant) = (node.connect(&[]).await, node.connect(&[]).await);
    let second = Tokens::of(&node.refresh(&first.refresh, &[]).await);
    assert_ne!(first.refresh, second.refresh);
    node.call(&first.access).await.assert_ok();
    node.call(&second.access).await.assert_ok();

    let replay = node
        .refresh(&first.refresh, &[("scope", "posts:delete")])
        .await;
    assert_refused(&replay, 400, "invalid_grant");
    node.call(&first.access).await.assert_status(401);
    node.call(&second.access).await.assert_status(401);
    assert_refused(
        &node.refresh(&second.refresh, &[]).await,
        400,
        "invalid_grant",
    );
    node.call(&other_grant.access).await.assert_ok();
}

async fn of_fifty_refreshes_at_once_on_two_nodes_one_succeeds(database: TestDatabase) {
    let world = World::on(database);
    let nodes = [world.node(), world.node()];
    let won = refresh_at_once(50, &nodes, &nodes[0].connect(&[]).await.refresh).await;
    assert_eq!(won.len(), 1);
    nodes[1].call(&won[0].access).await.assert_status(401);
}

async fn within_the_grace_ten_succeed_and_after_it_reuse_revokes(database: TestDatabase) {
    let world = World::on(database);
    let nodes = [(); 2].map(|()| world.node_with(|server| server.refresh_grace(MINUTE)));
    let first = nodes[0].connect(&[]).await;
    assert_eq!(refresh_at_once(5, &nodes, &first.refresh).await.len(), 5);
    let won = refresh_at_once(20, &nodes, &first.refresh).await;
    assert_eq!(won.len(), 5);
    let newest = Tokens::of(&nodes[0].refresh(&won[0].refresh, &[]).await);
    nodes[0].call(&newest.access).await.assert_ok();

    world.clock.advance(MINUTE + Duration::from_secs(1));
    assert_refused(
        &nodes[0].refresh(&first.refresh, &[]).await,
        400,
        "invalid_grant",
    );
    nodes[1].call(&newest.access).await.assert_status(401);
}

async fn a_refresh_narrows_scopes_and_never_widens_them(database: TestDatabase) {
    let node = World::on(database).node();
    let first = node.connect(&[]).await;
    let wider = node
        .refresh(&first.refresh, &[("scope", "posts:read posts:delete")])
        .await;
    assert_refused(&wider, 400, "invalid_scope");

    let narrow = Tokens::of(
        &node
            .refresh(&first.refresh, &[("scope", "posts:read offline_access")])
            .await,
    );
    assert_eq!(narrow.scope, "posts:read");
    node.call(&narrow.access).await.assert_status(403);
    assert_eq!(
        Tokens::of(&node.refresh(&narrow.refresh, &[]).await).scope,
        first.scope
    );
}

async fn a_wrong_refresh_spends_nothing(database: TestDatabase) {
    let node = World::on(database).node();
    let tokens = node.connect(&[]).await;
    for (change, error) in [
        (("client_id", "other"), "invalid_grant"),
        (("refresh_token", tokens.access.as_str()), "invalid_grant"),
        (("refresh_token", ""), "invalid_request"),
        (("resource", "https://other.example/mcp"), "invalid_target"),
    ] {
        assert_refused(&node.refresh(&tokens.refresh, &[change]).await, 400, error);
    }
    node.world.users.set_down(true);
    assert_refused(
        &node.refresh(&tokens.refresh, &[]).await,
        503,
        "temporarily_unavailable",
    );
    node.world.users.set_down(false);
    // A public client need not name itself.
    node.refresh(&tokens.refresh, &[("client_id", "")])
        .await
        .assert_ok();
}

async fn each_refresh_starts_the_lifetime_anew(database: TestDatabase) {
    let node = World::on(database).node();
    let mut tokens = node.connect(&[]).await;
    for _ in 0..2 {
        node.world.clock.advance(29 * DAY);
        tokens = Tokens::of(&node.refresh(&tokens.refresh, &[]).await);
    }
    node.world.clock.advance(30 * DAY);
    assert_refused(
        &node.refresh(&tokens.refresh, &[]).await,
        400,
        "invalid_grant",
    );
}

#[tokio::test]
async fn a_refresh_over_the_limit_is_429_and_keeps_its_token() {
    let world = World::new().await;
    let node = world.node_with(|server| server.user_limit(CallLimit::per_hour(1)));
    let tokens = Tokens::of(&node.refresh(&node.connect(&[]).await.refresh, &[]).await);
    assert_refused(
        &node.refresh(&tokens.refresh, &[]).await,
        429,
        "rate_limited",
    );
    world.node().refresh(&tokens.refresh, &[]).await.assert_ok();
}

struct Hung;

impl Host for Hung {
    async fn viewer(&self, _: &mut Parts) -> Result<Option<Account>, HostError> {
        Ok(None)
    }

    async fn account(&self, _: &str) -> Result<Option<Account>, HostError> {
        std::future::pending().await
    }
}

#[tokio::test]
async fn a_user_store_that_hangs_is_503_and_keeps_the_token() {
    let world = World::new().await;
    let tokens = world.node().connect(&[]).await;
    let hung = world.serve(blog::routes(), world.config(world.server()).host(Hung));
    assert_refused(
        &hung.refresh(&tokens.refresh, &[]).await,
        503,
        "temporarily_unavailable",
    );
    world.node().refresh(&tokens.refresh, &[]).await.assert_ok();
}
