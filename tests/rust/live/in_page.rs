//! Clicks and browser tools.

use std::time::Duration;

use serde_json::{Value, json};
use suprnova_agents::routing::get;
use suprnova_agents::testing::{TestClient, TestIsland};
use suprnova_agents::{CallLimit, Clock, Router};

use super::components::{Counter, Log, Tally};
use super::fixture::{add, app, config, mount, page, serve};
use crate::support::blog::Runs;

#[tokio::test]
async fn a_click_and_a_tool_change_one_island_and_not_its_twin() {
    let user = serve(config()).0.acting_as(7);
    let mut left = user.island("/", "left-pane").await;
    assert!(
        left.html.contains("&#60;b&#62;Left&#60;/b&#62;: 1"),
        "{}",
        left.html
    );

    left.patch(left.click(&user, "add", "amount=2").send().await);
    let patch = left.patch(
        left.call(&user, "add_to_counter", json!({ "amount": "4" }))
            .send()
            .await,
    );
    let state = json!({ "count": 7, "label": "<b>Left</b>" });
    assert_eq!(
        patch["result"],
        json!({ "outcome": "accepted", "state": state })
    );
    assert!(left.html.contains(": 7<"));

    let mut right = user.island("/", "right").await;
    let patch = right.patch(right.call(&user, "peek_counter", json!({})).send().await);
    assert_eq!(patch["result"]["state"]["count"], 20);
}

#[tokio::test]
async fn an_island_offers_the_tools_that_its_viewer_may_call_under_its_key() {
    let (guest, _) = serve(config());
    assert_eq!(
        guest.island("/", "left-pane").await.tool_names(),
        ["peek_counter-left-pane"]
    );
    let user = guest.acting_as(7);
    assert_eq!(
        user.island("/", "right").await.tool_names(),
        ["add_to_counter-right", "peek_counter-right"]
    );

    let tally = user.island("/", "tally").await;
    assert_eq!(
        tally.tool_names(),
        [
            "add_to_tally-tally",
            "steer_tally-tally",
            "reset_tally-tally"
        ]
    );
    let amount = json!({ "type": "integer", "minimum": 0, "maximum": 1000, "description": "How much to add." });
    assert_eq!(
        tally.tools[0]["inputSchema"]["properties"],
        json!({ "amount": amount })
    );
    assert_eq!(
        guest.get("/").send().await.header("cache-control"),
        Some("private")
    );

    let filtered = serve(config().filter_tools(|_, tool| tool.is_read_only()))
        .0
        .acting_as(7);
    assert_eq!(
        filtered.island("/", "right").await.tool_names(),
        ["peek_counter-right"]
    );
}

#[tokio::test]
async fn the_callers_list_binds_clicks() {
    let (guest, runs) = serve(config());
    let tally = guest.island("/", "tally").await;
    tally
        .click(&guest, "add", "amount=1")
        .send()
        .await
        .assert_status(401);
    let user = guest.acting_as(7);
    let tally = user.island("/", "tally").await;
    tally
        .click(&user, "audit", "")
        .send()
        .await
        .assert_status(403);
    tally
        .call(&user, "audit_tally", json!({}))
        .send()
        .await
        .assert_status(400);
    runs.assert_none();
}

#[tokio::test]
async fn authorize_asks_the_gate_about_the_current_state() {
    let (client, runs) = serve(config());
    let user = client.acting_as(7);
    let mut tally = user.island("/", "tally").await;
    tally.patch(tally.click(&user, "reset", "").send().await);
    tally.patch(tally.click(&user, "add", "amount=10").send().await);
    tally
        .click(&user, "reset", "")
        .send()
        .await
        .assert_status(403);
    tally
        .call(&user, "reset_tally", json!({}))
        .send()
        .await
        .assert_status(403);
    assert_eq!(runs.all(), ["reset", "owner-of-the-page adds 10"]);
    tally
        .click(&user, "add", "amount=1")
        .send()
        .await
        .assert_ok();
}

#[tokio::test]
async fn another_site_cannot_click_even_for_a_guest() {
    let (guest, runs) = serve(config());
    let log = guest.island("/", "log-1").await;
    for request in [log.click(&guest, "write", "line=x"), log.refresh(&guest)] {
        let answer = request
            .header("sec-fetch-site", "cross-site")
            .header("origin", "https://other.example");
        answer
            .send()
            .await
            .assert_status(403)
            .assert_error("another site");
    }
    runs.assert_none();
}

#[tokio::test]
async fn a_changed_foreign_replayed_or_expired_snapshot_runs_nothing() {
    let clock = Clock::new();
    let (client, runs) = serve(config().clock(clock.clone()));
    let user = client.acting_as(7);
    let mut tally = user.island("/", "tally").await;
    let spent = tally.clone();
    tally.patch(tally.click(&user, "add", "amount=1").send().await);
    let with = |snapshot: &str| TestIsland {
        snapshot: snapshot.into(),
        ..tally.clone()
    };
    let refuses = async |client: &TestClient, island: TestIsland, status, words| {
        for request in [
            island.click(client, "add", "amount=2"),
            island.refresh(client),
        ] {
            let answer = request.send().await;
            answer.assert_status(status).assert_error(words);
            assert_eq!(answer.header("suprnova-live"), Some("lapsed"));
        }
    };

    let mut changed = tally.snapshot.clone();
    changed.replace_range(
        60..61,
        if &tally.snapshot[60..61] == "A" {
            "B"
        } else {
            "A"
        },
    );
    let of_a_counter = user.island("/", "right").await.snapshot;
    let handle = add(&client, mount(0), 0).await.output()["handle"].take();
    for snapshot in [&changed, "", &of_a_counter, handle.as_str().unwrap()] {
        refuses(&user, with(snapshot), 403, "was changed").await;
    }
    refuses(&client.acting_as(8), tally.clone(), 403, "another caller").await;
    refuses(&user, spent, 409, "used already").await;

    clock.advance(Duration::from_secs(7140));
    tally.refresh(&user).send().await.assert_ok();
    clock.advance(Duration::from_secs(60));
    refuses(&user, tally.clone(), 410, "expired").await;
    assert_eq!(runs.all(), ["owner-of-the-page adds 1", "owner-7 adds 0"]);
}

#[tokio::test]
async fn a_failed_action_changes_nothing_and_leaves_the_snapshot_good() {
    let (client, runs) = serve(config());
    let user = client.acting_as(7);
    let mut tally = user.island("/", "tally").await;
    for fields in ["", "amount=many", "amount=1001"] {
        let answer = tally.click(&user, "add", fields).send().await;
        assert!(answer.assert_status(422).json()["errors"]["amount"].is_array());
    }
    runs.assert_none();
    for _ in 0..2 {
        for (amount, status) in [(13, 422), (404, 404), (500, 500)] {
            let answer = tally
                .click(&user, "add", &format!("amount={amount}"))
                .send()
                .await;
            assert!(
                !answer
                    .assert_status(status)
                    .text()
                    .contains("a-private-cause")
            );
        }
        tally.patch(tally.click(&user, "add", "amount=1").send().await);
    }
    assert_eq!(tally.html, "<p>2</p>");
}

#[tokio::test]
async fn an_action_may_skip_rendering_or_redirect_but_not_change_a_locked_field() {
    let user = serve(config()).0.acting_as(7);
    let mut tally = user.island("/", "tally").await;
    for (how, redirect) in [("quietly", Value::Null), ("away", json!("/done"))] {
        let patch = tally.patch(
            tally
                .click(&user, "steer", &format!("how={how}"))
                .send()
                .await,
        );
        assert_eq!(
            [&patch["html"], &patch["redirect"]],
            [&Value::Null, &redirect]
        );
    }
    tally.patch(tally.refresh(&user).send().await);
    assert_eq!(tally.html, "<p>2</p>");
    let answer = tally.click(&user, "steer", "how=thief").send().await;
    answer
        .assert_status(500)
        .assert_error("`owner`, which is #[locked]");
}

#[tokio::test]
async fn the_loader_fills_transient_fields_before_each_render() {
    let (client, runs) = serve(config().max_body_bytes(1000));
    let user = client.acting_as(7);
    let mut log = user.island("/", "log-1").await;
    assert_eq!(log.html, "7 : ");
    log.patch(
        log.click(&user, "write", "line=a&twice=on")
            .header("accept-language", "nl")
            .send()
            .await,
    );
    assert_eq!(log.html, "7 nl: aa");
    let long = "b".repeat(2000);
    runs.add(&long);
    log.patch(log.refresh(&user).send().await);
    log.patch(log.click(&user, "write", "line=c").send().await);
    assert_eq!(log.html, format!("7 : aa|{long}|c"));
}

#[tokio::test]
async fn a_request_or_a_state_past_the_limit_is_refused() {
    let (client, runs) = serve(config().max_body_bytes(2000));
    let user = client.acting_as(7);
    let tally = user.island("/", "tally").await;
    let padded = format!("amount=1&more={}", "x".repeat(2000));
    tally
        .click(&user, "add", &padded)
        .send()
        .await
        .assert_status(413);
    tally
        .click(&user, "add", "")
        .body("[1")
        .send()
        .await
        .assert_status(400);
    runs.assert_none();
    tally
        .click(&user, "steer", "how=larger")
        .send()
        .await
        .assert_error("#[transient]");
}

#[tokio::test]
async fn tool_calls_count_against_the_budget_and_clicks_do_not() {
    let user = serve(config().caller_limit(CallLimit::per_minute(1)))
        .0
        .acting_as(7);
    let mut counter = user.island("/", "right").await;
    counter.patch(counter.call(&user, "peek_counter", json!({})).send().await);
    counter
        .call(&user, "peek_counter", json!({}))
        .send()
        .await
        .assert_status(429);
    counter.patch(counter.click(&user, "clear", "").send().await);
    assert!(counter.html.contains("Right: 0"));
}

#[tokio::test]
async fn a_nested_component_is_reached_under_its_prefix_and_its_layers() {
    let wall = axum::middleware::from_fn(
        |_: axum::extract::Request, _: axum::middleware::Next| async {
            axum::http::StatusCode::IM_A_TEAPOT
        },
    );
    let router = Router::new()
        .route("/", get(page))
        .nest("/open", Router::new().live::<Counter>().live::<Log>())
        .nest("/walled", Router::new().live::<Tally>().route_layer(wall));
    let runs = Runs::default();
    let client = TestClient::new(app(
        router,
        config().app_url("https://app.example/shop"),
        &runs,
    ));
    let user = client.acting_as(7);

    let counter = user.island("/", "right").await;
    assert_eq!(counter.url, "/shop/open/_live/app.counter");
    assert_eq!(counter.tools[0]["path"], "/shop/open/_live/app.counter/add");
    counter
        .click(&user, "add", "amount=1")
        .send()
        .await
        .assert_ok();
    user.island("/", "tally")
        .await
        .click(&user, "add", "amount=1")
        .send()
        .await
        .assert_status(418);
    add(&client, mount(0), 1).await.assert_error("418");
    runs.assert_none();
}
