//! The app's own code fails while other calls go on. `tests/nodes` has the faults of stores.

use std::future::pending;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Extension;
use futures_util::future::join_all;
use serde_json::json;
use suprnova_agents::routing::post;
use suprnova_agents::{
    AgentAuth, AgentClaimed, CallerResolver, IdentityType, ResolveContext, ResolveError,
    SigningKey, ToolCaller, async_trait, tool, tool_input,
};

use crate::lifecycles::steps::{Steps, UNLIMITED, oauth_server};
use crate::oauth::fixture::text;
use crate::support::blog;
use crate::support::databases::{TestDatabase, on_both_databases};
use crate::support::sign_in::Users;

/// Is held by code that fails, so that its count shows what was never dropped.
type Held = Arc<()>;

async fn fail(how: &str, _held: Held) {
    match how {
        "panic" => panic!("on purpose"),
        "hang" => pending().await,
        _ => {}
    }
}

#[tool_input]
struct Failure {
    /// `panic` or `hang`.
    how: String,
}

#[tool(name = "fail_on_request", description = "Panic or hang.", callers = [public], input = Failure)]
async fn fail_on_request(Extension(held): Extension<Held>, input: Failure) {
    fail(&input.how, held).await;
}

struct FailingResolver(Held);

#[async_trait]
impl CallerResolver for FailingResolver {
    async fn resolve(
        &self,
        token: &str,
        _: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError> {
        fail(token, self.0.clone()).await;
        Err(ResolveError::NotMine)
    }
}

#[tokio::test(start_paused = true)]
async fn handlers_and_resolvers_that_panic_or_hang_harm_no_other_call() {
    const EACH: usize = 40;
    let held = Held::default();
    let config = blog::config().resolver(FailingResolver(held.clone()));
    let config = config.caller_limit(UNLIMITED).address_limit(UNLIMITED);
    let failing = post(fail_on_request).layer(Extension(held.clone()));
    let (client, runs) = blog::serve(blog::routes().route("/fail", failing), config);
    let (idle, started) = (Arc::strong_count(&held), tokio::time::Instant::now());

    let calls = (0..5 * EACH).map(|number| {
        let (mcp, how) = (client.mcp(), ["panic", "hang"][number % 2]);
        tokio::spawn(async move {
            match number % 5 {
                0 | 1 => assert!(
                    mcp.call("fail_on_request", json!({ "how": how }))
                        .await
                        .is_error()
                ),
                2 | 3 => {
                    _ = mcp
                        .bearer(how)
                        .call("search_posts", blog::query())
                        .await
                        .assert_status(503)
                }
                _ => {
                    mcp.bearer("writer-token")
                        .call("create_post", blog::title())
                        .await
                        .assert_ok();
                    assert_eq!(
                        started.elapsed(),
                        Duration::ZERO,
                        "it waited for a hung call"
                    );
                }
            }
        })
    });
    for call in join_all(calls).await {
        call.unwrap();
    }
    assert_eq!(runs.all(), ["store"; EACH]);
    assert_eq!(
        Arc::strong_count(&held),
        idle,
        "a hung call was left running"
    );
}

on_both_databases!(listeners_that_panic_or_hang_lose_no_claim_and_no_event);

async fn listeners_that_panic_or_hang_lose_no_claim_and_no_event(database: TestDatabase) {
    const AGENTS: usize = 12;
    let (key, calls) = (SigningKey::generate(), AtomicUsize::new(0));
    let delivered = Arc::<Mutex<Vec<String>>>::default();
    let record = delivered.clone();
    let accounts = AgentAuth::new()
        .signing_key(key.id(), key.pem())
        .registration_limit(IdentityType::Anonymous, UNLIMITED, UNLIMITED)
        .event_delivery_timeout(Duration::from_millis(100))
        .on_claimed(move |event: AgentClaimed| {
            let (call, record) = (calls.fetch_add(1, SeqCst), record.clone());
            async move {
                if call < AGENTS {
                    fail(["panic", "hang"][call % 2], Held::default()).await;
                }
                record.lock().unwrap().push(event.registration_id);
                Ok(())
            }
        });
    let config = blog::config()
        .host(Users::new())
        .oauth_server(oauth_server(database.open()));
    let node = Steps::new(blog::app(blog::routes(), config.agent_auth(accounts)).0);

    let claims = (0..AGENTS).map(|_| async {
        let agent = node.anonymous().await;
        let token = text(&node.claim(&agent, "ann").await["access_token"]);
        node.client
            .mcp()
            .bearer(&token)
            .call("create_post", blog::title())
            .await
            .assert_ok();
        text(&agent["registration_id"])
    });
    let mut claimed = join_all(claims).await;
    node.prune().await;

    let mut delivered = delivered.lock().unwrap().clone();
    claimed.sort();
    delivered.sort();
    assert_eq!(delivered, claimed);
}
