//! The manual's procedures, and crashes, on a real process.

use std::process::Stdio;

use suprnova_agents::Clock;
use tokio::io::AsyncWriteExt;

use super::process::{PROGRAM, Settings};
use super::steps::{DAY, jwt_part, text};
use crate::support::databases::{TestDatabase, on_both_databases};

on_both_databases!(
    a_kill_between_the_commit_and_the_delivery_loses_no_event,
    a_kill_during_the_delivery_loses_no_event,
    a_failed_event_is_reported_and_can_be_put_back,
    a_rotation_keeps_the_old_keys_assertions_until_they_expire,
    after_a_leak_nothing_that_the_key_reached_works,
);

const ID: &str = "AGENT_AUTH_KEY_ID";
const KEY: &str = "AGENT_AUTH_PRIVATE_KEY";

/// Confirms a claim, and kills the app once it has stalled. Answers how the event will be told.
async fn kill_during_a_claim(settings: &Settings, fault: &str) -> String {
    let (mut process, server) = settings.with("FAULT", fault).serve().await;
    let agent = server.register().await;
    let kill = async {
        process.says("stalled").await;
        process.kill().await;
    };
    tokio::join!(server.confirm(&agent), kill);
    format!("{} ann", text(&agent["registration_id"]))
}

async fn a_kill_between_the_commit_and_the_delivery_loses_no_event(database: TestDatabase) {
    let settings = Settings::new(&database).with_new_key().await;
    let claim = kill_during_a_claim(&settings, "stall after the commit").await;
    assert_eq!(
        database
            .count("suprnova_agent_claim_events WHERE attempts = 0")
            .await,
        1
    );
    let (mut restarted, _) = settings.serve().await;
    assert!(restarted.says("heard evt_").await.ends_with(&claim));
}

async fn a_kill_during_the_delivery_loses_no_event(database: TestDatabase) {
    let settings = Settings::new(&database).with_new_key().await;
    let claim = kill_during_a_claim(&settings, "stall in the listener").await;
    let after_the_lease = settings.with("SECONDS_AHEAD", 70);
    let report = after_the_lease.run("agents:prune").await.unwrap();
    assert!(
        report.contains(&claim) && report.contains("claim events delivered: 1"),
        "{report}"
    );
    assert!(
        !after_the_lease
            .run("agents:prune")
            .await
            .unwrap()
            .contains("heard")
    );
}

async fn a_failed_event_is_reported_and_can_be_put_back(database: TestDatabase) {
    let settings = Settings::new(&database).with_new_key().await;
    let failing = settings.with("FAULT", "fail in the listener");
    let (process, server) = failing.serve().await;
    server.claimed_agent().await;
    process.kill().await;
    for pass in 1..12 {
        failing
            .with("SECONDS_AHEAD", pass * 300)
            .run("agents:prune")
            .await
            .unwrap();
    }
    let later = settings.with("SECONDS_AHEAD", DAY);
    let report = later.run("agents:prune").await.unwrap();
    assert!(
        report.contains("claim events failed: 1") && !report.contains("heard"),
        "{report}"
    );
    let report = later.run("agents:prune --retry-failed").await.unwrap();
    assert!(
        report.contains("heard evt_") && report.contains("claim events failed: 0"),
        "{report}"
    );
}

/// `current`, with the key of `previous` as the previous one.
fn rotated(current: &Settings, previous: &Settings) -> Settings {
    let now = time::OffsetDateTime::from_unix_timestamp(Clock::new().now_ms() / 1000).unwrap();
    current
        .with("AGENT_AUTH_PREVIOUS_KEY_ID", previous.get(ID))
        .with("AGENT_AUTH_PREVIOUS_PRIVATE_KEY", previous.get(KEY))
        .with(
            "AGENT_AUTH_PREVIOUS_ROTATED_AT",
            now.format(&time::format_description::well_known::Rfc3339)
                .unwrap(),
        )
}

async fn a_rotation_keeps_the_old_keys_assertions_until_they_expire(database: TestDatabase) {
    let old = Settings::new(&database).with_new_key().await;
    let new = old.with_new_key().await;
    // A node that has been told of the new key, and still signs with the old.
    let (_process, prepared) = rotated(&old, &new).serve().await;
    let earlier = prepared.claimed_agent().await;

    let (_process, server) = rotated(&new, &old).serve().await;
    assert_eq!(server.key_ids().await, [new.get(ID), old.get(ID)]);
    assert!(server.takes_access_token(&earlier).await && server.takes_assertion(&earlier).await);
    let later = server.claimed_agent().await;
    assert_eq!(
        jwt_part(&later["identity_assertion"], 0)["kid"],
        new.get(ID)
    );
    assert!(prepared.takes_assertion(&later).await);

    let (_process, near_the_end) = rotated(&new, &old)
        .with("SECONDS_AHEAD", 29 * DAY)
        .serve()
        .await;
    assert!(near_the_end.takes_assertion(&earlier).await);
    // What the old key signs after its time counts for nothing once it has retired.
    let (_process, straggler) = old.with("SECONDS_AHEAD", 29 * DAY).serve().await;
    let late = straggler.claimed_agent().await;
    let (_process, retired) = rotated(&new, &old)
        .with("SECONDS_AHEAD", 30 * DAY)
        .serve()
        .await;
    assert_eq!(retired.key_ids().await, [new.get(ID)]);
    assert!(straggler.takes_assertion(&late).await && !retired.takes_assertion(&late).await);
}

async fn after_a_leak_nothing_that_the_key_reached_works(database: TestDatabase) {
    let leaked = Settings::new(&database).with_new_key().await;
    let (_process, before) = leaked.serve().await;
    let (tokens, waiting) = (before.claimed_agent().await, before.register().await);

    let new = leaked.with_new_key().await;
    let (_process, server) = new.serve().await;
    assert!(!server.takes_assertion(&tokens).await);
    assert!(
        new.run("agents:revoke-all")
            .await
            .unwrap_err()
            .contains("--force")
    );
    assert!(server.takes_access_token(&tokens).await);

    assert!(
        new.run("agents:revoke-all --force")
            .await
            .unwrap()
            .ends_with(": 2\n")
    );
    assert!(!server.takes_access_token(&tokens).await && !before.takes_assertion(&tokens).await);
    assert_eq!(server.poll(&waiting).await["error"], "expired_token");
    assert!(
        new.run("agents:revoke-all --force")
            .await
            .unwrap()
            .ends_with(": 0\n")
    );
    assert!(
        server
            .takes_access_token(&server.claimed_agent().await)
            .await
    );
}

#[tokio::test]
async fn in_production_revoking_all_asks_for_the_environments_name_at_a_terminal() {
    let database = TestDatabase::sqlite().await;
    let settings = Settings::new(&database)
        .with_new_key()
        .await
        .with("APP_ENV", "production");
    let (_process, server) = settings.serve().await;
    let tokens = server.claimed_agent().await;
    assert!(
        settings
            .run("agents:revoke-all --force")
            .await
            .unwrap_err()
            .contains("at a terminal")
    );
    for (typed, survives) in [("yes\n", true), ("production\n", false)] {
        let at_a_terminal = [
            "-c",
            "import pty, sys; pty.spawn(sys.argv[1:])",
            PROGRAM,
            "agents:revoke-all",
            "--force",
        ];
        let mut command = settings.command("python3");
        let mut child = command
            .args(at_a_terminal)
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(typed.as_bytes())
            .await
            .unwrap();
        let screen = child.wait_with_output().await.unwrap().stdout;
        assert!(String::from_utf8_lossy(&screen).contains("Type production"));
        assert_eq!(server.takes_access_token(&tokens).await, survives);
    }
}

#[tokio::test]
async fn missing_key_settings_stop_the_boot_in_every_environment() {
    let database = TestDatabase::sqlite().await;
    let bare = Settings::new(&database);
    let keyed = bare.with_new_key().await;
    let half_rotated = rotated(&keyed.with_new_key().await, &keyed)
        .with("AGENT_AUTH_PREVIOUS_ROTATED_AT", "yesterday");
    for (settings, fix) in [
        (bare.with(ID, "a"), "Set both"),
        (bare, "agents:key"),
        (half_rotated, "AGENT_AUTH_PREVIOUS_ROTATED_AT"),
    ] {
        let error = settings.run("agents:list").await.unwrap_err();
        assert!(error.contains(fix), "{error}");
    }
}
