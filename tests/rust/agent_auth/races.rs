//! Fifty requests at once, spread over two nodes.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};
use suprnova_agents::testing::TestResponse;
use tokio::sync::Barrier;
use tokio::task::JoinSet;

use super::fixture::{Node, REGISTRATIONS};
use super::steps::{ok, refused, wrong_code};
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    wrong_codes_get_five_tries_in_all,
    a_right_code_claims_once,
    one_id_jag_succeeds_once,
    id_jags_of_one_user_share_one_registration,
    a_claim_token_is_traded_once,
    no_token_from_before_a_claim_outlives_it,
);

/// `send` gets a node, the value that all requests share and the request's number.
async fn race<F>(
    node: &Node,
    shared: Value,
    send: fn(Arc<Node>, Value, usize) -> F,
) -> Vec<TestResponse>
where
    F: Future<Output = TestResponse> + Send + 'static,
{
    let nodes = [(); 2].map(|()| Arc::new(node.world.node(|auth| auth)));
    let (start, mut requests) = (Arc::new(Barrier::new(50)), JoinSet::new());
    for number in 0..50 {
        let (start, request) = (
            start.clone(),
            send(nodes[number % 2].clone(), shared.clone(), number),
        );
        requests.spawn(async move {
            start.wait().await;
            request.await
        });
    }
    requests.join_all().await
}

/// How many answers had each error code, with `ok` for none.
fn tally(answers: &[TestResponse]) -> Value {
    let mut counts = BTreeMap::<String, u32>::new();
    for answer in answers {
        *counts
            .entry(answer.json()["error"].as_str().unwrap_or("ok").to_owned())
            .or_default() += 1;
    }
    json!(counts)
}

async fn wrong_codes_get_five_tries_in_all(database: TestDatabase) {
    let node = Node::on(database);
    let ceremony = node.for_email("ann@example.com").await["claim"].take();
    let answers = race(&node, ceremony.clone(), |node, ceremony, _| async move {
        node.enter("ann", &ceremony, &wrong_code(&ceremony)).await
    });
    let answers = answers.await;
    assert_eq!(tally(&answers), json!({ "wrong_code": 5, "ended": 45 }));
    let mut remaining: Vec<_> = answers
        .iter()
        .filter_map(|answer| answer.json()["attempts_remaining"].as_u64())
        .collect();
    remaining.sort_unstable();
    assert_eq!(remaining, [0, 1, 2, 3, 4]);
    refused(node.confirm("ann", &ceremony).await, 410, "ended");
}

async fn a_right_code_claims_once(database: TestDatabase) {
    let node = Node::on(database);
    let ceremony = node.for_email("ann@example.com").await["claim"].take();
    let answers = race(&node, ceremony.clone(), |node, ceremony, _| async move {
        node.confirm("ann", &ceremony).await
    });
    assert_eq!(tally(&answers.await), json!({ "ok": 1, "not_found": 49 }));
    assert_eq!(node.count("suprnova_agent_claim_events").await, 1);
}

async fn one_id_jag_succeeds_once(database: TestDatabase) {
    let node = Node::on(database);
    node.delegate().await;
    let answers = race(
        &node,
        node.id_jag(&json!({})).into(),
        |node, id_jag, _| async move { node.present(id_jag.as_str().unwrap()).await },
    );
    assert_eq!(
        tally(&answers.await),
        json!({ "ok": 1, "invalid_request": 49 })
    );
}

async fn id_jags_of_one_user_share_one_registration(database: TestDatabase) {
    let node = Node::on(database);
    let answers = race(&node, json!({}), |node, changes, _| async move {
        node.assert_identity(changes).await
    });
    assert_eq!(tally(&answers.await), json!({ "interaction_required": 50 }));
    assert_eq!(node.count(REGISTRATIONS).await, 1);
}

async fn a_claim_token_is_traded_once(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.for_email("ann@example.com").await;
    ok(node.confirm("ann", &agent["claim"]).await);
    let answers = race(&node, agent.clone(), |node, agent, _| async move {
        node.poll(&agent).await
    });
    assert_eq!(
        tally(&answers.await),
        json!({ "ok": 1, "expired_token": 49 })
    );
}

async fn no_token_from_before_a_claim_outlives_it(database: TestDatabase) {
    let node = Node::on(database);
    let mut agent = node.anonymous().await;
    let earliest = node.exchange(&agent).await;
    agent["claim"] = node.ceremony(&agent, "ann@example.com").await;
    let answers = race(&node, agent.clone(), |node, agent, number| async move {
        match number {
            5 => node.confirm("ann", &agent["claim"]).await,
            _ => node.exchange(&agent).await,
        }
    });
    for tokens in answers
        .await
        .iter()
        .chain([&earliest])
        .map(TestResponse::json)
    {
        if tokens["access_token"].is_string() {
            node.call(&tokens).await.assert_status(401);
        }
    }
    ok(node.poll(&agent).await);
}
