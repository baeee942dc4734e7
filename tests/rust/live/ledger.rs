//! The ledger, on each database.

use std::process::ExitCode;
use std::time::Duration;

use clap::{FromArgMatches, Subcommand};
use futures_util::future::join_all;
use suprnova_agents::live::LiveConfig;
use suprnova_agents::testing::TestClient;
use suprnova_agents::{AgentsCommand, App, CallLimit, Clock};

use super::fixture::{add, after, app, config, mount, routes, serve};
use crate::support::blog::Runs;
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    one_of_fifty_concurrent_calls_on_two_nodes_runs,
    only_an_action_adds_a_row_and_within_a_budget,
    a_row_is_pruned_once_its_handles_have_expired,
    nothing_runs_while_the_ledger_is_unavailable,
);

const ROWS: &str = "suprnova_live_ledger";

fn node(database: &TestDatabase, clock: &Clock, runs: &Runs) -> App {
    let live = LiveConfig::new().connection(database.open());
    let config = config()
        .live(live)
        .clock(clock.clone())
        .caller_limit(CallLimit::per_minute(1000));
    app(routes(), config, runs)
}

async fn one_of_fifty_concurrent_calls_on_two_nodes_runs(database: TestDatabase) {
    let (clock, runs) = (Clock::new(), Runs::default());
    let nodes = [(); 2].map(|()| node(&database, &clock, &runs));
    let mut result = add(&TestClient::new(nodes[0].clone()), mount(0), 1)
        .await
        .output();
    // The first race inserts the row, and the second updates it.
    for count in [2, 3] {
        let calls = (0..50).map(|index| {
            let (client, input) = (TestClient::new(nodes[index % 2].clone()), after(&result));
            tokio::spawn(async move { add(&client, input, 1).await })
        });
        let answers = join_all(calls).await.into_iter().map(Result::unwrap);
        let (refused, accepted): (Vec<_>, Vec<_>) = answers.partition(|answer| answer.is_error());
        assert_eq!((accepted.len(), runs.all().len()), (1, count));
        refused
            .iter()
            .for_each(|answer| _ = answer.assert_error("HTTP 409"));
        result = accepted[0].output();
        assert_eq!(result["state"]["count"], count);
    }
}

async fn only_an_action_adds_a_row_and_within_a_budget(database: TestDatabase) {
    let live = LiveConfig::new().connection(database.open());
    let (guest, runs) = serve(config().live(live.instance_limit(CallLimit::per_minute(1))));
    let (mut first, second) = (
        guest.island("/", "log-1").await,
        guest.island("/", "log-1").await,
    );
    first.refresh(&guest).send().await.assert_ok();
    add(&guest, mount(0), 1).await.assert_ok();
    assert_eq!(database.count(ROWS).await, 0);

    for _ in 0..2 {
        first.patch(first.click(&guest, "write", "line=a").send().await);
    }
    second
        .click(&guest, "write", "line=b")
        .send()
        .await
        .assert_status(429);
    assert_eq!(database.count(ROWS).await, 1);
    assert_eq!(runs.all(), ["owner-7 adds 1", "a", "a"]);
}

async fn a_row_is_pruned_once_its_handles_have_expired(database: TestDatabase) {
    let (clock, runs) = (Clock::new(), Runs::default());
    let app = node(&database, &clock, &runs);
    let prune = async || {
        let parser = AgentsCommand::augment_subcommands(clap::Command::new("app"));
        let command =
            AgentsCommand::from_arg_matches(&parser.get_matches_from(["app", "agents:prune"]));
        let code = command
            .unwrap()
            .run(async { Ok::<_, String>(app.clone()) })
            .await;
        assert_eq!(code, ExitCode::SUCCESS);
        database.count(ROWS).await
    };
    let client = TestClient::new(app.clone());
    let first = add(&client, mount(0), 1).await.output();
    add(&client, after(&first), 1).await.assert_ok();

    clock.advance(Duration::from_secs(7100));
    assert_eq!(prune().await, 1);
    add(&client, after(&first), 1)
        .await
        .assert_error("HTTP 409");
    clock.advance(Duration::from_secs(500));
    assert_eq!(prune().await, 0);
    add(&client, after(&first), 1).await.assert_error("expired");
}

async fn nothing_runs_while_the_ledger_is_unavailable(database: TestDatabase) {
    let runs = Runs::default();
    let client = TestClient::new(node(&database, &Clock::new(), &runs));
    let first = add(&client, mount(0), 1).await.output();
    let second = add(&client, after(&first), 1).await.output();

    database
        .execute(&format!("ALTER TABLE {ROWS} RENAME TO away"))
        .await;
    add(&client, after(&second), 1)
        .await
        .assert_error("HTTP 503");
    assert_eq!(runs.all().len(), 2);
    database
        .execute(&format!("ALTER TABLE away RENAME TO {ROWS}"))
        .await;
    add(&client, after(&second), 1).await.assert_ok();
}
