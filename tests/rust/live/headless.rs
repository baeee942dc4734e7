//! Live tools over MCP.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use suprnova_agents::testing::TestResponse;
use suprnova_agents::{Clock, Gate, ToolCaller};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::fixture::{add, after, call, config, in_memory, mount, serve};
use crate::support::blog::writer;
use crate::support::scope;

/// The JSON of a result that is an error.
fn failure(answer: &TestResponse) -> Value {
    assert!(answer.is_error());
    serde_json::from_str(answer.result()["content"][0]["text"].as_str().unwrap()).unwrap()
}

#[tokio::test]
async fn only_headless_tools_are_listed_and_a_resolved_property_is_not() {
    let (client, _) = serve(config());
    let list = client.mcp().list().await;
    assert_eq!(
        list.tool_names(),
        ["add_to_tally", "audit_tally", "reset_tally", "steer_tally"]
    );
    let tools = list.result()["tools"].take();
    let schema = &tools[0]["inputSchema"];
    let start = json!({ "type": "integer", "minimum": 0, "maximum": u64::MAX, "description": "The first count." });
    assert_eq!(
        schema["properties"]["mount"]["properties"],
        json!({ "start": start })
    );
    assert_eq!(
        schema["properties"]["arguments"]["required"],
        json!(["amount"])
    );
    assert_eq!(schema["required"], json!(["arguments"]));
    assert_eq!(tools[2]["inputSchema"].get("required"), None);
    assert!(
        call(&client, writer("7"), "add_to_counter", json!({}))
            .await
            .is_error()
    );
}

#[tokio::test]
async fn a_handle_leads_to_the_next_and_says_when_it_expires() {
    let clock = Clock::new();
    let lifetime = Duration::from_secs(600);
    let (client, runs) = serve(
        config()
            .clock(clock.clone())
            .live(in_memory().instance_lifetime(lifetime)),
    );
    let earliest = clock.after(lifetime) / 1000;
    let first = add(&client, mount(5), 2).await.output();
    let expiry = OffsetDateTime::parse(first["expiresAt"].as_str().unwrap(), &Rfc3339).unwrap();
    assert!((earliest..=clock.after(lifetime) / 1000).contains(&expiry.unix_timestamp()));
    assert_eq!(
        [&first["outcome"], &first["state"]],
        [&json!("accepted"), &json!({ "count": 7 })]
    );

    clock.advance(lifetime / 2);
    let second = add(&client, after(&first), 3).await.output();
    add(&client, after(&first), 4)
        .await
        .assert_error("HTTP 409")
        .assert_error("latest handle");
    clock.advance(lifetime / 2);
    let third = add(&client, after(&second), 5).await.output();
    assert_eq!(third["state"]["count"], 15);
    clock.advance(lifetime);
    add(&client, after(&third), 6).await.assert_error("expired");
    assert_eq!(
        runs.all(),
        ["owner-7 adds 2", "owner-7 adds 3", "owner-7 adds 5"]
    );
}

#[tokio::test]
async fn a_handle_is_refused_for_every_other_caller_and_stays_good() {
    let (client, runs) = serve(config());
    let mut input = after(&add(&client, mount(0), 1).await.output());
    input["arguments"] = json!({ "amount": 2 });
    let agent = ToolCaller::agent("a")
        .bound_to(7)
        .scopes([scope::POSTS_WRITE]);
    for other in [writer("8"), writer("7").client("another"), agent] {
        call(&client, other, "add_to_tally", input.clone())
            .await
            .assert_error("another caller");
    }
    call(&client, ToolCaller::user(7), "add_to_tally", input.clone())
        .await
        .assert_status(403);
    call(&client, ToolCaller::guest(), "add_to_tally", input.clone())
        .await
        .assert_status(401);
    let snapshot = client.acting_as(7).island("/", "tally").await.snapshot;
    add(&client, json!({ "handle": snapshot }), 2)
        .await
        .assert_error("was changed");
    assert_eq!(runs.all().len(), 1);
    add(&client, input, 2).await.assert_ok();
}

#[tokio::test]
async fn the_mount_policy_comes_before_the_resolver_and_refuses_when_undefined() {
    let (client, runs) = serve(config());
    add(&client, mount(100), 1)
        .await
        .assert_error("policy does not allow");
    // This caller has no user, so the resolver fails if it runs.
    let audit = |start| call(&client, ToolCaller::agent("a"), "audit_tally", mount(start));
    audit(100).await.assert_error("policy does not allow");
    audit(1).await.assert_error("HTTP 500");
    call(&client, writer("7"), "reset_tally", mount(50))
        .await
        .assert_error("policy does not allow");
    runs.assert_none();

    let (client, runs) = serve(config().gate(Gate::new()));
    add(&client, mount(1), 1)
        .await
        .assert_error("no policy for live:app.tally.mount");
    runs.assert_none();
}

#[tokio::test]
async fn stringified_and_blank_members_give_the_same_result() {
    let (client, _) = serve(config());
    for input in [
        json!({ "mount": { "start": "5" }, "handle": null, "arguments": { "amount": "2" } }),
        json!({ "mount": r#"{"start":5.0}"#, "handle": "", "arguments": r#"{"amount":2}"# }),
    ] {
        let result = call(&client, writer("7"), "add_to_tally", input)
            .await
            .output();
        assert_eq!(result["state"]["count"], 7);
    }
}

#[tokio::test]
async fn bad_input_names_its_field_and_runs_nothing() {
    let (client, runs) = serve(config());
    let one = json!({ "amount": 1 });
    for (input, words) in [
        (
            json!({ "mount": { "start": 1 }, "handle": "h", "arguments": one }),
            "never both",
        ),
        (
            json!({ "mount": { "start": 1, "owner": "owner-8" }, "arguments": one }),
            "mount.owner: ",
        ),
        (json!({ "arguments": one }), "mount.start: "),
        (json!({ "handle": 1, "arguments": one }), "handle: "),
        (
            json!({ "mount": { "start": 1 }, "amount": 1 }),
            "amount: Is not `mount`",
        ),
        (
            json!({ "mount": { "start": 1 }, "arguments": { "amount": 1001 } }),
            "arguments.amount: ",
        ),
    ] {
        call(&client, writer("7"), "add_to_tally", input)
            .await
            .assert_error(words);
    }
    runs.assert_none();
}

#[tokio::test]
async fn each_outcome_keeps_the_visible_fields() {
    let (client, _) = serve(config().max_body_bytes(4000));
    let steer = async |mut input: Value, how: &str| {
        input["arguments"] = json!({ "how": how });
        call(&client, writer("7"), "steer_tally", input).await
    };
    let quiet = steer(mount(0), "quietly").await.output();
    let away = steer(after(&quiet), "away").await.output();
    let invalid = failure(&add(&client, after(&away), 13).await);
    let too_large = failure(&steer(after(&invalid), "larger").await);

    let summary = [&quiet, &away, &invalid, &too_large]
        .map(|it| json!([it["outcome"], it["state"]["count"]]));
    assert_eq!(
        json!(summary),
        json!([
            ["no_render", 1],
            ["redirect", 2],
            ["invalid", 2],
            ["too_large", 3]
        ])
    );
    assert_eq!(away["location"], "/done");
    assert_eq!(
        invalid["issues"],
        json!([{ "field": "amount", "message": "Is unlucky." }])
    );
    assert_eq!(
        [too_large.get("handle"), too_large.get("expiresAt")],
        [None; 2]
    );
    assert!(
        too_large["message"]
            .as_str()
            .unwrap()
            .contains("no longer fits")
    );
}

#[tokio::test]
async fn no_field_but_the_visible_ones_is_in_any_result_snapshot_or_handle() {
    let (client, _) = serve(config().max_body_bytes(4000));
    let user = client.acting_as(7);
    let tally = user.island("/", "tally").await;
    let page = user.get("/").send().await;
    let first = add(&client, mount(0), 1).await;
    let larger = json!({ "mount": { "start": 1 }, "arguments": { "how": "larger" } });
    let answers = [
        client.mcp().list().await,
        page,
        tally.refresh(&user).send().await,
        tally
            .call(&user, "add_to_tally", json!({ "amount": 13 }))
            .send()
            .await,
        tally
            .call(&user, "add_to_tally", json!({ "amount": 1 }))
            .send()
            .await,
        add(&client, after(&first.output()), 13).await,
        add(&client, after(&first.output()), 500).await,
        add(&client, after(&first.output()), 1).await,
        call(&client, writer("7"), "steer_tally", larger).await,
        first,
    ];
    let mut envelopes = 0;
    for answer in answers {
        let mut seen = answer.text().into_owned();
        let text = seen.clone();
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
        for envelope in words.filter(|word| word.len() > 100) {
            seen += &String::from_utf8_lossy(&URL_SAFE_NO_PAD.decode(envelope).unwrap());
            envelopes += 1;
        }
        for private in ["owner", "padding", "a-private"] {
            assert!(!seen.contains(private), "{private} is in {seen}");
        }
    }
    assert!(envelopes >= 8, "only {envelopes} envelopes were searched");
}
