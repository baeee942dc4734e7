//! Where budgets are counted: in memory, and in the Redis that `TEST_REDIS_URL` names.

mod contract;
mod shared;

use suprnova_agents::RedisBudgets;

fn redis_url() -> String {
    std::env::var("TEST_REDIS_URL")
        .expect("TEST_REDIS_URL is set, as scripts/test and scripts/lib/redis.sh do")
}

/// A prefix that no other test uses.
fn new_prefix() -> String {
    format!("test-{:x}", fastrand::u64(..))
}

async fn redis_under(prefix: &str) -> RedisBudgets {
    let budgets = RedisBudgets::connect(&redis_url()).await.unwrap();
    budgets.key_prefix(prefix)
}
