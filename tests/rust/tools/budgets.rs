//! The three budgets.

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use axum::BoxError;
use suprnova_agents::testing::TestClient;
use suprnova_agents::{BudgetStore, CallLimit, ToolCaller, Verdict, async_trait};

use crate::support::blog::*;

const ONE: CallLimit = CallLimit::per_hour(1);

async fn search(client: &TestClient) -> u16 {
    client
        .mcp()
        .call("search_posts", query())
        .await
        .status()
        .as_u16()
}

#[tokio::test]
async fn a_user_has_one_budget_for_pages_and_mcp_and_clicks_are_free() {
    let (client, runs) = serve(routes(), config().caller_limit(CallLimit::per_hour(2)));
    let (browser, mcp) = (client.acting_as(7), client.mcp().as_caller(writer("7")));
    browser
        .tool("create_post", title())
        .send()
        .await
        .assert_ok();
    mcp.call("create_post", title()).await.assert_ok();

    for refused in [
        browser.tool("create_post", title()).send().await,
        mcp.call("create_post", title()).await,
    ] {
        let wait: u64 = refused
            .assert_status(429)
            .header("retry-after")
            .unwrap()
            .parse()
            .unwrap();
        assert!((1700..=1800).contains(&wait), "{wait}");
    }
    assert_eq!(runs.all().len(), 2);
    browser
        .post("/posts")
        .json(&title())
        .send()
        .await
        .assert_ok();
    mcp.list().await.assert_ok();
}

#[tokio::test]
async fn thirty_users_behind_one_address_each_have_their_own_budget() {
    let (client, _) = serve(
        routes(),
        config()
            .caller_limit(ONE)
            .address_limit(ONE)
            .request_limit(ONE),
    );
    assert_eq!((search(&client).await, search(&client).await), (200, 429));
    for user in 0..30 {
        client
            .mcp()
            .as_caller(ToolCaller::user(user))
            .call("search_posts", query())
            .await
            .assert_ok();
    }
    client
        .mcp()
        .as_caller(ToolCaller::agent("0"))
        .call("search_posts", query())
        .await
        .assert_ok();
    client
        .mcp()
        .as_caller(ToolCaller::user(0))
        .list()
        .await
        .assert_status(429);
}

#[tokio::test]
async fn refused_tokens_count_against_their_address_and_a_limit_is_never_a_401() {
    let (client, _) = serve(routes(), config().request_limit(ONE));
    client.mcp().bearer("wrong").list().await.assert_status(401);
    client.mcp().bearer("wrong").list().await.assert_status(429);
    client.mcp().bearer("writer-token").list().await.assert_ok();
}

#[tokio::test]
async fn guests_count_by_address_and_ipv6_by_its_network() {
    let (client, _) = serve(routes(), config().address_limit(ONE));
    let from =
        async |address: &str| search(&client.at_address(address.parse::<IpAddr>().unwrap())).await;
    assert_eq!(
        [
            from("2001:db8:0:1::1").await,
            from("2001:db8:0:1:ffff::2").await,
            from("2001:db8:0:2::1").await
        ],
        [200, 429, 200]
    );
    assert_eq!(
        [
            from("192.0.2.1").await,
            from("::ffff:192.0.2.1").await,
            from("::ffff:192.0.2.2").await
        ],
        [200, 429, 200]
    );
    let guest = client.at_address("2001:db8:0:2::9".parse::<Ipv6Addr>().unwrap());
    guest
        .tool("search_posts", query())
        .send()
        .await
        .assert_status(429);
}

#[tokio::test]
async fn forwarding_headers_are_believed_only_from_trusted_proxies() {
    let status = async |client: &TestClient, hops: &str| {
        client
            .mcp()
            .header("x-forwarded-for", hops)
            .call("search_posts", query())
            .await
            .status()
            .as_u16()
    };
    let (direct, _) = serve(routes(), config().address_limit(ONE));
    assert_eq!(
        [
            status(&direct, "192.0.2.1").await,
            status(&direct, "192.0.2.2").await
        ],
        [200, 429]
    );

    let (proxied, _) = serve(
        routes(),
        config()
            .address_limit(ONE)
            .trusted_proxies(["127.0.0.1", "10.0.0.0/8"]),
    );
    assert_eq!(
        [
            status(&proxied, "192.0.2.1, 10.1.1.1").await,
            status(&proxied, "192.0.2.2:4711").await
        ],
        [200, 200]
    );
    assert_eq!(
        status(&proxied, "198.51.100.9, 192.0.2.1").await,
        429,
        "the client's own claim is ignored"
    );
    let stranger = proxied.at_address([203, 0, 113, 5]);
    assert_eq!(
        [
            status(&stranger, "192.0.2.3").await,
            status(&stranger, "192.0.2.4").await
        ],
        [200, 429]
    );
}

#[tokio::test]
async fn a_budget_refills() {
    let (client, _) = serve(
        routes(),
        config().address_limit(CallLimit::new(1, Duration::from_millis(20))),
    );
    assert_eq!(search(&client).await, 200);
    tokio::time::sleep(Duration::from_millis(25)).await;
    assert_eq!(search(&client).await, 200);
    assert_eq!(
        search(&serve(routes(), config().address_limit(CallLimit::per_minute(0))).0).await,
        429
    );
}

struct Broken {
    hangs: bool,
}

#[async_trait]
impl BudgetStore for Broken {
    async fn spend(&self, _: &str, _: CallLimit) -> Result<Verdict, BoxError> {
        if self.hangs {
            std::future::pending::<()>().await;
        }
        Err("no connection".into())
    }
}

#[tokio::test(start_paused = true)]
async fn a_call_that_cannot_be_counted_is_not_run() {
    for hangs in [false, true] {
        let (client, runs) = serve(routes(), config().budget_store(Broken { hangs }));
        assert_eq!(search(&client).await, 503);
        client
            .tool("search_posts", query())
            .send()
            .await
            .assert_status(503);
        runs.assert_none();
    }
}
