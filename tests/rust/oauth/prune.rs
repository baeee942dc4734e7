use std::convert::Infallible;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use suprnova_agents::{AgentsCommand, App};

use super::fixture::*;
use crate::support::blog;
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    what_is_live_stays_and_what_has_ended_goes,
    a_spent_refresh_token_is_still_caught_after_a_pass,
    only_clients_that_nobody_approved_are_pruned,
    a_pass_goes_on_past_one_batch,
    unapproved_clients_never_pass_ten_thousand,
);

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: AgentsCommand,
}

async fn run_prune(app: App) -> ExitCode {
    let command = Cli::parse_from(["app", "agents:prune"]).command;
    command.run(async { Ok::<_, Infallible>(app) }).await
}

/// The authorizations, tokens and grants that are left.
async fn prune_after(node: &Node, time: Duration) -> [i64; 3] {
    node.world.clock.advance(time);
    assert_eq!(run_prune(node.app.clone()).await, ExitCode::SUCCESS);
    [
        node.rows("authorizations").await,
        node.rows("tokens").await,
        node.rows("grants").await,
    ]
}

/// Inserts `count` rows whose number is `n`.
async fn insert(node: &Node, count: usize, into: &str, values: &str) {
    node.rows("clients").await;
    let numbers = format!(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"
    );
    let statement =
        format!("{numbers} INSERT INTO suprnova_oauth_{into} SELECT {values} FROM numbers");
    node.world.database.execute(&statement).await;
}

async fn what_is_live_stays_and_what_has_ended_goes(database: TestDatabase) {
    let node = World::on(database).node();
    let (live, revoked, _abandoned) = (
        node.connect(&[]).await,
        node.connect(&[]).await,
        node.connect(&[]).await,
    );
    node.revoke(&revoked.refresh, &[]).await.assert_ok();
    node.pending(&[]).await;
    assert_eq!(prune_after(&node, MINUTE).await, [4, 6, 3]);
    assert_eq!(prune_after(&node, 5 * MINUTE).await, [1, 6, 3]);
    assert_eq!(prune_after(&node, 29 * DAY).await, [0, 3, 3]);
    let live = Tokens::of(&node.refresh(&live.refresh, &[]).await);
    assert_eq!(prune_after(&node, 29 * DAY).await, [0, 1, 2]);
    let live = Tokens::of(&node.refresh(&live.refresh, &[]).await);
    assert_eq!(prune_after(&node, 3 * DAY).await, [0, 1, 1]);
    node.refresh(&live.refresh, &[]).await.assert_ok();
}

async fn a_spent_refresh_token_is_still_caught_after_a_pass(database: TestDatabase) {
    let node = World::on(database).node();
    let first = node.connect(&[]).await;
    let second = Tokens::of(&node.refresh(&first.refresh, &[]).await);
    prune_after(&node, 20 * DAY).await;
    node.refresh(&first.refresh, &[])
        .await
        .assert_error("already used");
    assert_refused(
        &node.refresh(&second.refresh, &[]).await,
        400,
        "invalid_grant",
    );
}

async fn only_clients_that_nobody_approved_are_pruned(database: TestDatabase) {
    let node = World::on(database).node();
    let (used, unused) = (
        node.register_public("Used", CALLBACK).await,
        node.register_public("Unused", CALLBACK).await,
    );
    node.connect(&[("client_id", &used)]).await;
    node.decide(&node.pending(&[("client_id", &unused)]).await, "deny")
        .await;
    prune_after(&node, 6 * DAY).await;
    assert_eq!(node.rows("clients").await, 2);

    assert_eq!(prune_after(&node, 84 * DAY).await, [0, 0, 0]);
    node.connect(&[("client_id", &used)]).await;
    node.authorize(&[("client_id", &unused)])
        .await
        .assert_status(400)
        .assert_error("add it again");
}

async fn a_pass_goes_on_past_one_batch(database: TestDatabase) {
    let node = World::on(database).node();
    insert(
        &node,
        1200,
        "tokens (digest, kind, grant_id, scope, expires_at)",
        "'t' || n, 'access', 'g', '', n",
    )
    .await;
    assert_eq!(prune_after(&node, MINUTE).await, [0, 0, 0]);
}

async fn unapproved_clients_never_pass_ten_thousand(database: TestDatabase) {
    let node = World::on(database).node();
    insert(
        &node,
        10_001,
        "clients (id, metadata, stored_at, approved_at)",
        "'c' || n, '{}', n, CASE WHEN n = 1 THEN 1 END",
    )
    .await;
    let newest = node.register_public("Newest", CALLBACK).await;
    assert_eq!(node.rows("clients WHERE approved_at IS NULL").await, 10_000);
    assert_eq!(node.rows("clients WHERE id IN ('c1', 'c3')").await, 2);
    assert_eq!(node.rows("clients WHERE id = 'c2'").await, 0);
    node.connect(&[("client_id", &newest)]).await;
}

#[tokio::test]
async fn a_serving_node_prunes_every_five_minutes() {
    let node = Node::new().await;
    node.pending(&[]).await;
    node.world.clock.advance(DAY);
    for _ in 0..100 {
        // The pools' timers are idle, so only the pass's is due.
        tokio::time::sleep(Duration::from_millis(100)).await;
        if node.rows("authorizations").await == 0 {
            return;
        }
        tokio::time::pause();
        tokio::time::advance(5 * MINUTE).await;
        tokio::time::resume();
    }
    panic!("no pass ran");
}

#[tokio::test]
async fn the_command_fails_without_an_oauth_server() {
    let (app, _) = blog::app(blog::routes(), blog::config());
    assert_eq!(run_prune(app).await, ExitCode::FAILURE);
}

#[tokio::test]
async fn documents_evict_only_documents() {
    const URL: &str = "https://tool.example/client.json";
    let node = Node::new().await;
    let columns = "clients (id, metadata, stored_at, fresh_until)";
    insert(
        &node,
        10_001,
        columns,
        "'c' || n, '{}', n, CASE WHEN n > 1 THEN 1 END",
    )
    .await;
    let document = serde_json::json!({ "client_id": URL, "redirect_uris": [CALLBACK] });
    node.world.web.serve(URL, 200, document);
    node.pending(&[("client_id", URL)]).await;
    assert_eq!(node.rows("clients WHERE id = 'c1'").await, 1);
    assert_eq!(node.rows("clients WHERE id = 'c2'").await, 0);
}
