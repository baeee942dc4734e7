use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Extension;
use serde_json::{Value, json};
use suprnova_agents::routing::post;
use suprnova_agents::{AgentAuth, AgentClaimed, IdentityType, Router, tool};
use tokio::sync::Notify;

use super::fixture::{Node, World};
use super::steps::{ok, refused, text};
use crate::support::databases::{TestDatabase, on_both_databases};
use crate::support::logs::Logs;

on_both_databases!(
    a_claim_is_delivered_once_when_all_goes_well,
    a_listener_that_fails_panics_or_hangs_is_tried_again,
    an_event_that_one_node_holds_is_left_alone_by_another,
    a_claim_whose_event_cannot_be_stored_does_not_happen,
    a_row_stored_by_a_call_that_overlapped_the_claim_is_handed_over,
    an_attempt_that_began_too_early_does_not_settle_the_event,
    a_call_that_is_cancelled_after_the_claim_brings_the_event_again_too,
    overlapping_calls_use_up_none_of_the_attempts,
);

const EVENTS: &str = "suprnova_agent_claim_events";

async fn a_claim_is_delivered_once_when_all_goes_well(database: TestDatabase) {
    let node = Node::on(database);
    let caller = node.caller(&node.delegate().await).await;
    node.pass(600);
    node.run("agents:prune").await;
    let events = node.world.claims();
    let expected = AgentClaimed {
        event_id: events[0].event_id.clone(),
        registration_id: text(&caller["id"]).to_owned(),
        registration_type: IdentityType::IdentityAssertion,
        user_id: "ann".to_owned(),
        provider: Some("Acme <AI>".to_owned()),
        client_address: Some([127, 0, 0, 1].into()),
    };
    assert_eq!(events, [expected]);
}

async fn a_listener_that_fails_panics_or_hangs_is_tried_again(database: TestDatabase) {
    let calls = AtomicUsize::new(0);
    let node = World::new(database).node(|auth| {
        auth.event_delivery_timeout(Duration::from_millis(50))
            .on_claimed(move |_| {
                let call = calls.fetch_add(1, SeqCst);
                async move {
                    match call {
                        0 => Err("the table is locked".into()),
                        1 => panic!("a bug in the listener"),
                        2 => std::future::pending().await,
                        _ => Ok(()),
                    }
                }
            })
    });
    let tokens = node.claim(&node.anonymous().await, "ann").await;
    assert_eq!(node.caller(&tokens).await["user"], "ann");
    for _ in 0..5 {
        node.pass(1);
        node.run("agents:prune").await;
    }
    let mut events = node.world.claims();
    assert_eq!(events.len(), 4);
    events.dedup();
    assert_eq!(events.len(), 1, "every delivery is of the same event");
}

async fn an_event_that_one_node_holds_is_left_alone_by_another(database: TestDatabase) {
    let world = World::new(database);
    let other = world.node(|auth| auth);
    let stuck = world.node(|auth| auth.on_claimed(|_| std::future::pending()));
    stuck.claim(&stuck.anonymous().await, "ann").await;
    other.pass(30);
    other.run("agents:prune").await;
    assert_eq!(world.claims().len(), 1);
    other.pass(60);
    tokio::join!(other.run("agents:prune"), other.run("agents:prune"));
    assert_eq!(world.claims().len(), 2);
    assert_eq!(
        other
            .count(&format!("{EVENTS} WHERE delivered_at IS NOT NULL"))
            .await,
        1
    );
}

async fn a_claim_whose_event_cannot_be_stored_does_not_happen(database: TestDatabase) {
    let node = Node::on(database);
    let agent = node.for_email("ann@example.com").await;
    node.world
        .database
        .execute(&format!("ALTER TABLE {EVENTS} RENAME TO away"))
        .await;
    node.confirm("ann", &agent["claim"])
        .await
        .assert_status(503);
    refused(node.poll(&agent).await, 400, "authorization_pending");
    node.world
        .database
        .execute(&format!("ALTER TABLE away RENAME TO {EVENTS}"))
        .await;
    ok(node.confirm("ann", &agent["claim"]).await);
}

#[tokio::test]
async fn after_twelve_failures_an_event_is_kept_and_logged_once() {
    let logs = Logs::capture();
    let node =
        Node::with(|auth| auth.on_claimed(async |_| Err("the table is locked".into()))).await;
    node.claim(&node.anonymous().await, "ann").await;
    for _ in 0..14 {
        node.pass(86_400);
        node.run("agents:prune").await;
    }
    assert_eq!(node.world.claims().len(), 12);
    assert_eq!(
        logs.text()
            .lines()
            .filter(|line| line.contains("ERROR"))
            .count(),
        1
    );

    let mended = node.world.node(|auth| auth);
    mended.run("agents:prune --retry-failed").await;
    assert_eq!(node.world.claims().len(), 13);
    assert_eq!(
        node.count(&format!("{EVENTS} WHERE delivered_at IS NOT NULL"))
            .await,
        1
    );
}

/// A table of owners, and a write to it that waits for the test.
#[derive(Default)]
struct Table {
    owners: Mutex<Vec<&'static str>>,
    entered: Notify,
    may_write: Notify,
}

#[tool(name = "write_slowly", description = "Store a row.", callers = [agent])]
async fn write_slowly(Extension(table): Extension<Arc<Table>>) {
    table.entered.notify_one();
    table.may_write.notified().await;
    table.owners.lock().unwrap().push("agent");
}

impl Table {
    fn node(self: &Arc<Self>, world: &Arc<World>, auth: AgentAuth) -> Node {
        let routes = Router::new().route("/rows", post(write_slowly));
        world.serve(routes.layer(Extension(self.clone())), world.config(auth))
    }

    async fn write_as(&self, node: &Node, tokens: &Value) {
        let mcp = node.client.mcp().bearer(text(&tokens["access_token"]));
        mcp.call("write_slowly", json!({})).await.assert_ok();
    }
}

async fn a_row_stored_by_a_call_that_overlapped_the_claim_is_handed_over(database: TestDatabase) {
    let (world, table) = (World::new(database), Arc::new(Table::default()));
    let [node, other] = [table.clone(), table.clone()].map(|moved| {
        let auth = world.agent_auth().on_claimed(move |_| {
            moved.owners.lock().unwrap().fill("ann");
            async { Ok(()) }
        });
        table.node(&world, auth)
    });
    let agent = node.anonymous().await;
    let tokens = ok(node.exchange(&agent).await);
    let (_, claimed) = tokio::join!(table.write_as(&node, &tokens), async {
        table.entered.notified().await;
        let claimed = other.claim(&agent, "ann").await;
        table.may_write.notify_one();
        claimed
    });
    assert_eq!(*table.owners.lock().unwrap(), ["ann"]);

    table.may_write.notify_one();
    table.write_as(&node, &claimed).await;
    let events = world.claims();
    assert_eq!(events.len(), 2, "a claimed agent's call delivers nothing");
    assert_eq!(events[0], events[1]);
}

async fn an_attempt_that_began_too_early_does_not_settle_the_event(database: TestDatabase) {
    let (world, table) = (World::new(database), Arc::new(Table::default()));
    let first_may_end = Arc::new(Notify::new());
    let (calls, writer, gate) = (AtomicUsize::new(0), table.clone(), first_may_end.clone());
    let auth = world.agent_auth().on_claimed(move |_| {
        let (call, writer, gate) = (calls.fetch_add(1, SeqCst), writer.clone(), gate.clone());
        async move {
            match call {
                0 => writer.may_write.notify_one(),
                1 => return Err("the table is locked".into()),
                _ => return Ok(()),
            }
            gate.notified().await;
            Ok(())
        }
    });
    let node = table.node(&world, auth);
    let agent = node.anonymous().await;
    let tokens = ok(node.exchange(&agent).await);
    tokio::join!(
        async {
            table.write_as(&node, &tokens).await;
            first_may_end.notify_one();
        },
        async {
            table.entered.notified().await;
            node.claim(&agent, "ann").await
        }
    );
    node.pass(1);
    node.run("agents:prune").await;
    assert_eq!(world.claims().len(), 3);
}

async fn a_call_that_is_cancelled_after_the_claim_brings_the_event_again_too(
    database: TestDatabase,
) {
    let (world, table) = (World::new(database), Arc::new(Table::default()));
    let (told, mut deliveries) = tokio::sync::mpsc::unbounded_channel();
    let auth = world.agent_auth().on_claimed(move |event| {
        told.send(event).unwrap();
        async { Ok(()) }
    });
    let node = table.node(&world, auth);
    let agent = node.anonymous().await;
    let tokens = ok(node.exchange(&agent).await);
    tokio::select! {
        () = table.write_as(&node, &tokens) => panic!("the call was to wait"),
        _ = async {
            table.entered.notified().await;
            node.claim(&agent, "ann").await
        } => {}
    }
    let first = deliveries.recv().await;
    let again = tokio::time::timeout(Duration::from_secs(30), deliveries.recv());
    assert_eq!(again.await.unwrap(), first);
}

async fn overlapping_calls_use_up_none_of_the_attempts(database: TestDatabase) {
    let (world, table) = (World::new(database), Arc::new(Table::default()));
    let failing = world
        .agent_auth()
        .on_claimed(|_| async { Err("the table is locked".into()) });
    let node = table.node(&world, failing);
    let agent = node.anonymous().await;
    let tokens = ok(node.exchange(&agent).await);
    tokio::join!(table.write_as(&node, &tokens), async {
        table.entered.notified().await;
        node.claim(&agent, "ann").await;
        table.may_write.notify_one();
    });
    for _ in 0..13 {
        node.pass(1);
        node.run("agents:prune").await;
    }
    assert_eq!(world.claims().len(), 1 + 12);
}
