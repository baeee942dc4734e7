use futures_util::future::join_all;
use serde_json::json;
use sqlx::Executor;
use suprnova_agents::{Database, OAuthServer};

use super::fixture::*;
use crate::support::databases::{Pool, TestDatabase, on_both_databases};

on_both_databases!(
    nodes_that_migrate_at_once_take_turns,
    a_later_releases_migration_is_left_alone,
    the_apps_own_pool_can_be_adopted,
    a_dump_holds_no_token_code_or_secret,
    checking_a_token_writes_nothing,
    a_locked_store_answers_503_and_spends_nothing,
    a_broken_store_never_makes_a_guest,
);

async fn nodes_that_migrate_at_once_take_turns(database: TestDatabase) {
    let nodes: Vec<_> = (0..6).map(|_| database.open()).collect();
    for _boot in 0..2 {
        for outcome in join_all(nodes.iter().map(OAuthServer::migrate)).await {
            outcome.unwrap();
        }
    }
    assert_eq!(
        database
            .count("suprnova_migrations WHERE part = 'oauth' AND version = 1")
            .await,
        1
    );
    if let Pool::Sqlite(_) = database.pool {
        assert_eq!(
            database
                .count("pragma_journal_mode WHERE journal_mode = 'wal'")
                .await,
            1
        );
    }
}

async fn a_later_releases_migration_is_left_alone(database: TestDatabase) {
    let world = World::on(database);
    let tokens = world.node().connect(&[]).await;
    world
        .database
        .execute("INSERT INTO suprnova_migrations VALUES ('oauth', 999)")
        .await;
    world.node().call(&tokens.access).await.assert_ok();
}

async fn the_apps_own_pool_can_be_adopted(database: TestDatabase) {
    let world = World::on(database);
    let node = world.node_with(|server| match &world.database.pool {
        Pool::Sqlite(pool) => server.connection(pool.clone()),
        Pool::Postgres(pool) => server.connection(pool.clone()),
    });
    node.call(&node.connect(&[]).await.access).await.assert_ok();
}

async fn a_dump_holds_no_token_code_or_secret(database: TestDatabase) {
    let node = World::on(database).node();
    let client = node
        .register(json!({ "redirect_uris": [CALLBACK] }))
        .await
        .json();
    let (id, secret) = (text(&client["client_id"]), text(&client["client_secret"]));
    let as_client = [
        ("client_id", id.as_str()),
        ("client_secret", secret.as_str()),
    ];
    let (pending, code) = (node.pending(&[]).await, node.code(&[]).await);
    let first = node.connect(&as_client).await;
    let second = Tokens::of(&node.refresh(&first.refresh, &as_client).await);

    let dump = node.world.database.dump().await;
    assert!(dump.contains(&id));
    for secret in [
        &secret,
        &pending,
        &code,
        &first.access,
        &first.refresh,
        &second.access,
        &second.refresh,
    ] {
        assert!(!dump.contains(&secret[secret.len() - 20..]));
    }
    assert!(!dump.contains("first password") && !dump.contains(VERIFIER));
}

/// Another process's transaction, which lets readers through and no writer.
async fn lock_out_writers(database: &TestDatabase) -> Box<dyn Send> {
    match &database.pool {
        Pool::Sqlite(pool) => Box::new(pool.begin_with("BEGIN IMMEDIATE").await.unwrap()),
        Pool::Postgres(pool) => {
            let mut transaction = pool.begin().await.unwrap();
            let lock = "LOCK suprnova_oauth_tokens, suprnova_oauth_grants IN EXCLUSIVE MODE";
            transaction.execute(lock).await.unwrap();
            Box::new(transaction)
        }
    }
}

async fn checking_a_token_writes_nothing(database: TestDatabase) {
    let node = World::on(database).node();
    let tokens = node.connect(&[]).await;
    let _lock = lock_out_writers(&node.world.database).await;
    node.call(&tokens.access).await.assert_ok();
}

async fn a_locked_store_answers_503_and_spends_nothing(database: TestDatabase) {
    let node = World::on(database).node();
    let tokens = node.connect(&[]).await;
    let lock = lock_out_writers(&node.world.database).await;
    let answer = node.refresh(&tokens.refresh, &[]).await;
    assert_refused(&answer, 503, "temporarily_unavailable");
    assert!(answer.header("retry-after").is_some());
    drop(lock);
    node.refresh(&tokens.refresh, &[]).await.assert_ok();
}

async fn a_broken_store_never_makes_a_guest(database: TestDatabase) {
    let node = World::on(database).node();
    let (tokens, database) = (node.connect(&[]).await, &node.world.database);
    database
        .execute("ALTER TABLE suprnova_oauth_tokens RENAME TO away")
        .await;
    let public = node
        .guest
        .mcp()
        .bearer(&tokens.access)
        .call("search_posts", json!({ "q": "x" }))
        .await;
    assert!(!public.assert_status(503).text().contains("suprnova_oauth"));
    database
        .execute("ALTER TABLE away RENAME TO suprnova_oauth_tokens")
        .await;
    node.call(&tokens.access).await.assert_ok();
}

#[tokio::test]
async fn a_database_that_appears_after_the_boot_is_migrated_then() {
    let folder = tempfile::tempdir().unwrap();
    let late = folder.path().join("late");
    let database =
        Database::connect_lazy(&format!("sqlite://{}/app.sqlite", late.display())).unwrap();
    let node = World::new()
        .await
        .node_with(|server| server.connection(database));
    node.authorize(&[]).await.assert_status(503);
    std::fs::create_dir(late).unwrap();
    node.connect(&[]).await;
}

#[tokio::test]
async fn an_in_memory_database_serves_an_apps_tests() {
    let database = Database::connect("sqlite::memory:").await.unwrap();
    let node = World::new()
        .await
        .node_with(|server| server.connection(database));
    node.call(&node.connect(&[]).await.access).await.assert_ok();
}

#[test]
fn a_wrong_url_is_named_without_its_password() {
    for url in [
        "mysql://app:hunter2@db/app",
        "postgres://app:hunter2@db:port/app",
    ] {
        let error = Database::connect_lazy(url).unwrap_err();
        assert!(!format!("{error} {error:?}").contains("hunter2"));
    }
    let database = Database::connect_lazy(" postgres://app:hunter2@db/app\r\n").unwrap();
    assert_eq!(format!("{database:?}"), "Database(PostgreSQL)");
}
