use serde_json::json;

use super::fixture::{Node, REGISTRATIONS};
use super::steps::{DAY, HOUR, ok, text};
use crate::support::databases::{TestDatabase, on_both_databases};
use crate::support::logs::Logs;

on_both_databases!(
    the_pass_removes_only_what_is_spent,
    work_goes_on_past_one_batch
);

async fn the_pass_removes_only_what_is_spent(database: TestDatabase) {
    let node = Node::on(database);
    let (unclaimed, claimed) = (node.anonymous().await, node.delegate().await);
    let rows_after = async |seconds| {
        node.pass(seconds);
        node.run("agents:prune").await;
        let mut counts = Vec::new();
        for table in ["registrations", "tokens", "replays", "claim_events"] {
            counts.push(node.count(&format!("suprnova_agent_{table}")).await);
        }
        counts
    };
    assert_eq!(rows_after(0).await, [2, 1, 1, 1]);
    assert_eq!(rows_after(HOUR).await, [2, 0, 0, 1]);
    assert_eq!(node.world.reasons("registration.expired").len(), 0);
    assert_eq!(rows_after(DAY).await, [2, 0, 0, 1]);
    assert_eq!(rows_after(6 * DAY).await, [2, 0, 0, 0]);
    assert_eq!(rows_after(DAY).await, [1, 0, 0, 0]);

    let expired = node
        .world
        .audit()
        .into_iter()
        .filter(|event| event.name == "registration.expired");
    assert_eq!(
        expired
            .map(|event| event.registration_id)
            .collect::<Vec<_>>(),
        [text(&unclaimed["registration_id"])]
    );
    node.caller(&ok(node.exchange(&claimed).await)).await;
}

async fn work_goes_on_past_one_batch(database: TestDatabase) {
    let node = Node::on(database);
    let other = node.world.node(|auth| auth);
    node.assert_no_registration().await;
    let (now, numbers) = (
        node.now() * 1000,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i <",
    );
    let seed = format!(
        "{numbers} 2400) INSERT INTO {REGISTRATIONS}
            (id, identity_type, pre_claim_scopes, post_claim_scopes, claim_expires_at, created_at, expires_at)
            SELECT 'reg_' || i, 'anonymous', '', '', 0, 0, {now} + i % 2 * 3600000 FROM n;
         {numbers} 120) INSERT INTO suprnova_agent_claim_events (id, registration_id, identity_type, user_id, due_at)
            SELECT 'evt_' || i, 'reg_' || i, 'anonymous', 'ann', 0 FROM n"
    );
    node.world.database.execute(&seed).await;
    tokio::join!(node.run("agents:prune"), other.run("agents:prune"));
    assert_eq!(node.world.reasons("registration.expired").len(), 1200);
    assert_eq!(node.world.claims().len(), 120);

    node.run("agents:revoke-all --force").await;
    assert_eq!(node.world.reasons("registration.revoked").len(), 1200);
    node.pass(8 * DAY);
    node.run("agents:prune").await;
    node.assert_no_registration().await;
}

#[tokio::test]
async fn each_step_is_audited_in_the_log_and_to_listeners() {
    let logs = Logs::capture();
    let node = Node::with(|auth| auth.on_audit(|_| panic!("a bug in the listener"))).await;
    let agent = node.anonymous().await;
    ok(node.exchange(&agent).await);
    let tokens = node.claim(&agent, "ann").await;
    node.run("agents:revoke-all --force").await;

    let events = node.world.audit();
    let names: Vec<_> = events.iter().map(|event| event.name).collect();
    let expected = "registration.created assertion.issued token.issued claim.requested user_code.minted \
        claim.confirmed token.revoked token.issued assertion.issued registration.revoked";
    assert_eq!(names.join(" "), expected);
    assert!(
        events
            .iter()
            .all(|event| json!(event.registration_id) == agent["registration_id"])
    );
    assert_eq!(events[3].attributes["email"], "ann@example.com");

    let log = logs.text();
    let records: Vec<_> = log
        .lines()
        .filter(|line| line.contains("INFO suprnova_agents::audit"))
        .collect();
    assert_eq!(records.len(), names.len());
    assert!(
        records[3].contains(r#"event="claim.requested""#)
            && records[3].contains(r#"email="ann@example.com""#)
    );
    for secret in [
        &agent["claim_token"],
        &tokens["access_token"],
        &tokens["identity_assertion"],
    ] {
        assert!(!log.contains(text(secret)));
    }
}
