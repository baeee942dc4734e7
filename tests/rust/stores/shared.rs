//! What is particular to Redis. `tests/nodes` stops, hangs and restarts it.

use redis::AsyncCommands;
use redis::aio::MultiplexedConnection;
use suprnova_agents::testing::TestClient;
use suprnova_agents::{CallLimit, RedisBudgets};
use tokio::net::TcpSocket;

use super::contract::allowed;
use super::{new_prefix, redis_under, redis_url};
use crate::support::blog::{config, query, routes, serve};
use crate::support::logs::Logs;

async fn node(prefix: &str, limit: CallLimit) -> TestClient {
    let config = config().budget_store(redis_under(prefix).await);
    serve(routes(), config.caller_limit(limit)).0
}

async fn redis() -> MultiplexedConnection {
    let client = redis::Client::open(redis_url()).unwrap();
    client.get_multiplexed_async_connection().await.unwrap()
}

#[tokio::test]
async fn nodes_share_a_budget_and_other_apps_do_not() {
    let (prefix, limit) = (new_prefix(), CallLimit::per_hour(9));
    let nodes = [node(&prefix, limit).await, node(&prefix, limit).await];
    assert_eq!(allowed(&nodes, 60).await, 9);
    assert_eq!(allowed(&[node(&new_prefix(), limit).await], 60).await, 9);
}

#[tokio::test]
async fn a_raised_limit_holds_at_once() {
    let prefix = new_prefix();
    let before = node(&prefix, CallLimit::per_hour(1)).await;
    assert_eq!(allowed(&[before], 9).await, 1);
    let after = node(&prefix, CallLimit::per_hour(5)).await;
    assert_eq!(allowed(&[after], 9).await, 5);
}

#[tokio::test]
async fn a_key_expires_when_its_budget_is_full_again() {
    let prefix = new_prefix();
    let node = node(&prefix, CallLimit::per_hour(4)).await;
    assert_eq!(allowed(&[node], 2).await, 2);

    let mut redis = redis().await;
    let keys: Vec<String> = redis.keys(format!("{prefix}:*caller*")).await.unwrap();
    assert_eq!(keys.len(), 1);
    let seconds: i64 = redis.ttl(&keys[0]).await.unwrap();
    assert!((1700..=1800).contains(&seconds), "{seconds}");
}

#[tokio::test]
async fn a_server_that_forgot_the_script_is_given_it_again() {
    let nodes = [node(&new_prefix(), CallLimit::per_hour(3)).await];
    assert_eq!(allowed(&nodes, 1).await, 1);
    let mut flush = redis::cmd("SCRIPT");
    let mut redis = redis().await;
    flush.arg("FLUSH").exec_async(&mut redis).await.unwrap();
    assert_eq!(allowed(&nodes, 9).await, 2);
}

#[tokio::test]
async fn the_password_is_in_no_error_and_no_log() {
    const PASSWORD: &str = "open-sesame";
    let logs = Logs::capture();
    // Bound and not listening, so connections to it are refused.
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let closed = closed.local_addr().unwrap();
    let server = redis::parse_redis_url(&redis_url()).unwrap();

    for url in [
        format!(
            "redis://nobody:{PASSWORD}@{}",
            server.authority().rsplit('@').next().unwrap()
        ),
        format!("redis://:{PASSWORD}@{closed}"),
        format!("rediss://:{PASSWORD}@{closed}"),
        format!("redis://:{PASSWORD}@{closed}/not-a-number"),
        format!("redis://:{PASSWORD}@"),
        format!("http://:{PASSWORD}@{closed}"),
    ] {
        let error = RedisBudgets::connect(&url).await.unwrap_err();
        assert!(
            !format!("{error} {error:?}").contains(PASSWORD),
            "{error:?}"
        );
        let Ok(store) = RedisBudgets::connect_lazy(&url) else {
            continue;
        };
        assert!(!format!("{store:?}").contains(PASSWORD));
        let (client, runs) = serve(routes(), config().budget_store(store));
        let answer = client.mcp().call("search_posts", query()).await;
        assert!(!answer.assert_status(503).text().contains(PASSWORD));
        runs.assert_none();
    }
    assert!(logs.text().contains("the budget store is unavailable"));
    assert!(!logs.text().contains(PASSWORD));
}
