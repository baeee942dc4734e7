//! What every budget store does, seen from a client.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use suprnova_agents::testing::{TestClient, TestResponse};
use suprnova_agents::{AgentsConfig, CallLimit, ToolCaller};

use super::{new_prefix, redis_under};
use crate::support::blog::{config, query, routes, serve};

macro_rules! on_both_stores {
    ($($test:ident),+ $(,)?) => {
        mod memory {$(
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn $test() {
                super::$test(super::config()).await;
            }
        )+}
        mod redis {$(
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn $test() {
                let store = super::redis_under(&super::new_prefix()).await;
                super::$test(super::config().budget_store(store)).await;
            }
        )+}
    };
}

on_both_stores!(
    a_whole_budget_can_be_spent_at_once_and_no_more,
    a_refusal_names_the_wait_and_costs_nothing,
    a_budget_refills_evenly,
    an_idle_budget_does_not_grow_past_its_size,
    each_subject_and_each_budget_counts_apart,
    the_largest_limit_allows_calls,
    the_longest_window_limits_calls,
);

async fn call(client: &TestClient, caller: ToolCaller) -> TestResponse {
    let mcp = client.mcp().as_caller(caller);
    mcp.call("search_posts", query()).await
}

async fn is_allowed(client: &TestClient, caller: ToolCaller) -> bool {
    let status = call(client, caller).await.status().as_u16();
    assert!(matches!(status, 200 | 429), "{status}");
    status == 200
}

/// How many of `calls` simultaneous calls by one user are allowed.
pub(super) async fn allowed(clients: &[TestClient], calls: usize) -> usize {
    let calls = clients.iter().cycle().take(calls).cloned();
    let calls = calls.map(|client| tokio::spawn(async move { is_allowed(&client, ann()).await }));
    let verdicts = join_all(calls).await.into_iter();
    verdicts.filter(|it| *it.as_ref().unwrap()).count()
}

fn ann() -> ToolCaller {
    ToolCaller::user("ann")
}

async fn a_whole_budget_can_be_spent_at_once_and_no_more(config: AgentsConfig) {
    let (client, runs) = serve(routes(), config.caller_limit(CallLimit::per_hour(7)));
    assert_eq!(allowed(&[client], 100).await, 7);
    assert_eq!(runs.all().len(), 7);
}

async fn a_refusal_names_the_wait_and_costs_nothing(config: AgentsConfig) {
    let (client, _) = serve(routes(), config.caller_limit(CallLimit::per_hour(1)));
    call(&client, ann()).await.assert_ok();
    for _ in 0..3 {
        let refused = call(&client, ann()).await;
        let wait = refused.assert_status(429).header("retry-after").unwrap();
        assert!((3500..=3600).contains(&wait.parse().unwrap()), "{wait}");
    }
}

/// However slow the machine is, a client gets the budget plus what refilled while it called.
async fn a_budget_refills_evenly(config: AgentsConfig) {
    const REFILL: Duration = Duration::from_millis(50);
    let (client, _) = serve(
        routes(),
        config.caller_limit(CallLimit::new(10, REFILL * 10)),
    );
    let (clients, started) = ([client], Instant::now());
    let first = allowed(&clients, 20).await;
    tokio::time::sleep(REFILL * 3).await;
    let later = allowed(&clients, 20).await;
    let refilled = started.elapsed().div_duration_f64(REFILL) as usize;
    assert!(first >= 10 && later >= 3, "{first} and {later}");
    assert!(first + later <= 10 + refilled, "{first} and {later}");
}

async fn an_idle_budget_does_not_grow_past_its_size(config: AgentsConfig) {
    const REFILL: Duration = Duration::from_millis(50);
    let (client, _) = serve(routes(), config.caller_limit(CallLimit::new(2, REFILL * 2)));
    call(&client, ann()).await.assert_ok();
    tokio::time::sleep(REFILL * 10).await;
    let started = Instant::now();
    let allowed = allowed(&[client], 12).await;
    let refilled = started.elapsed().div_duration_f64(REFILL) as usize;
    assert!((2..=2 + refilled).contains(&allowed), "{allowed}");
}

async fn each_subject_and_each_budget_counts_apart(config: AgentsConfig) {
    let one = CallLimit::per_hour(1);
    let config = config.caller_limit(one).address_limit(one);
    let (client, _) = serve(routes(), config.request_limit(one));
    let elsewhere = client.at_address([192, 0, 2, 1]);
    let callers = [
        (&client, ToolCaller::user("1")),
        (&client, ToolCaller::user("1 \r\n{2}*")),
        (&client, ToolCaller::agent("1")),
        (&client, ToolCaller::guest()),
        (&elsewhere, ToolCaller::guest()),
    ];
    for expected in [true, false] {
        for (client, caller) in &callers {
            let is_allowed = is_allowed(client, caller.clone()).await;
            assert_eq!(is_allowed, expected, "{caller:?}");
        }
    }
}

async fn the_largest_limit_allows_calls(config: AgentsConfig) {
    let config = config.caller_limit(CallLimit::new(u32::MAX, Duration::MAX));
    let config = config.request_limit(CallLimit::new(u32::MAX, Duration::ZERO));
    assert_eq!(allowed(&[serve(routes(), config).0], 50).await, 50);
}

async fn the_longest_window_limits_calls(config: AgentsConfig) {
    let config = config.caller_limit(CallLimit::new(2, Duration::MAX));
    assert_eq!(allowed(&[serve(routes(), config).0], 5).await, 2);
}
