//! Input requests and confirmations, whose state the client carries.

use std::time::Duration;

use axum::Extension;
use serde_json::{Value, json};
use suprnova_agents::routing::post;
use suprnova_agents::testing::{TestClient, TestMcp, TestResponse};
use suprnova_agents::{AgentsConfig, Ask, Clock, InputRequired, Router, tool, tool_input};

use super::assert_fault;
use crate::support::blog::*;

#[tool_input]
struct Target {
    /// What to erase.
    what: String,
    /// Why.
    why: Option<String>,
}

#[tool(name = "erase_all", description = "Erase.", callers = [user], confirm = "Erase it?")]
async fn erase(Extension(runs): Extension<Runs>, form: Target) {
    runs.add(format!("erase {} {:?}", form.what, form.why));
}

#[tool(name = "erase_more", description = "Erase.", callers = [user], confirm = "Erase more?")]
async fn erase_more(Extension(runs): Extension<Runs>) {
    runs.add("more");
}

#[tool_input]
struct Word {
    /// One word.
    #[validate(length(min = 2))]
    word: String,
}

#[tool(name = "two_words", description = "Ask twice.", callers = [public])]
async fn two_words(ask: Ask) -> Result<String, InputRequired> {
    let Some(first) = ask
        .form::<Word>("first", "First?")
        .map_err(|question| question.state("private"))?
    else {
        return Ok("declined".into());
    };
    let second = ask.form::<Word>("second", "Second?")?.unwrap();
    Ok(format!(
        "{} {} {}",
        first.word,
        second.word,
        ask.state().unwrap()
    ))
}

#[tool(name = "pay_online", description = "Send to a page.", callers = [public])]
async fn pay() -> InputRequired {
    InputRequired::new()
        .url("pay", "Pay here.", "https://app.example/pay")
        .roots("roots")
}

fn asking(config: AgentsConfig) -> (TestClient, Runs) {
    let routes = Router::new()
        .route("/erase", post(erase))
        .route("/more", post(erase_more))
        .route("/words", post(two_words))
        .route("/pay", post(pay));
    serve(
        routes
            .route("/", axum::routing::get(page))
            .share_tools(["erase_all"]),
        config,
    )
}

fn able(client: &TestClient, user: &str) -> TestMcp {
    client
        .mcp()
        .as_caller(writer(user))
        .capabilities(json!({ "elicitation": {} }))
}

fn says(action: &str) -> Value {
    json!({ "suprnova_confirm": { "action": action } })
}

fn target() -> Value {
    json!({ "what": "drafts", "why": "old" })
}

async fn repeat(mcp: &TestMcp, name: &str, arguments: Value, state: &Value) -> TestResponse {
    let params = json!({ "name": name, "arguments": arguments, "inputResponses": says("accept"), "requestState": state });
    mcp.request("tools/call", params).send().await
}

#[tokio::test]
async fn a_tool_with_confirm_runs_only_after_a_yes() {
    let (client, runs) = asking(config());
    let mcp = able(&client, "7");
    let asked = mcp.call("erase_all", target()).await;
    let question = &asked.result()["inputRequests"]["suprnova_confirm"];
    assert_eq!(
        (
            &asked.result()["resultType"],
            &question["params"]["message"]
        ),
        (&json!("input_required"), &json!("Erase it?"))
    );

    for no in ["decline", "cancel"] {
        mcp.answer(&asked, says(no))
            .await
            .assert_error("The user said no");
    }
    assert_eq!(
        mcp.answer(&asked, json!({})).await.result()["resultType"],
        "input_required"
    );
    assert_eq!(
        repeat(&mcp, "erase_all", target(), &Value::Null)
            .await
            .result()["resultType"],
        "input_required",
        "a yes that nobody asked for"
    );
    runs.assert_none();

    mcp.answer(&asked, says("accept")).await.assert_ok();
    assert_eq!(runs.all(), [r#"erase drafts Some("old")"#]);
    assert!(
        client
            .acting_as(7)
            .get("/")
            .send()
            .await
            .text()
            .contains(r#""confirm":"Erase it?""#)
    );
}

#[tokio::test]
async fn state_is_bound_to_the_caller_the_tool_the_arguments_and_an_expiry() {
    let clock = Clock::new();
    let (client, runs) = asking(config().clock(clock.clone()));
    let mcp = able(&client, "7");
    let state = mcp.call("erase_all", target()).await.result()["requestState"].take();
    let mut changed = state.as_str().unwrap().to_owned();
    changed.replace_range(40..41, if &changed[40..41] == "A" { "B" } else { "A" });

    let other_client = mcp.clone().as_caller(writer("7").client("other"));
    for refused in [
        repeat(&able(&client, "8"), "erase_all", target(), &state).await,
        repeat(&other_client, "erase_all", target(), &state).await,
        repeat(&mcp, "erase_more", target(), &state).await,
        repeat(
            &mcp,
            "erase_all",
            json!({ "what": "everything", "why": "old" }),
            &state,
        )
        .await,
        repeat(&mcp, "erase_all", target(), &json!(changed)).await,
        repeat(&mcp, "erase_all", target(), &json!(7)).await,
    ] {
        assert_fault(
            refused.assert_error("requestState was changed"),
            200,
            -32602,
        );
    }
    clock.advance(Duration::from_secs(15 * 60));
    repeat(&mcp, "erase_all", target(), &state)
        .await
        .assert_error("expired");
    runs.assert_none();
}

#[tokio::test]
async fn another_node_with_the_same_key_can_finish_the_call() {
    let node = |key: &str| asking(config().app_key(key.repeat(32))).0;
    let asked = able(&node("a"), "7").call("erase_all", target()).await;
    able(&node("a"), "7")
        .answer(&asked, says("accept"))
        .await
        .assert_ok();
    able(&node("b"), "7")
        .answer(&asked, says("accept"))
        .await
        .assert_error("requestState");
}

#[tokio::test]
async fn a_client_that_cannot_ask_gets_a_clear_refusal() {
    let (client, runs) = asking(config());
    let unable = client.mcp().as_caller(writer("7"));
    for mcp in [
        unable.clone(),
        unable
            .clone()
            .capabilities(json!({ "elicitation": { "url": {} } })),
    ] {
        let refused = mcp.call("erase_all", target()).await;
        assert_fault(&refused, 400, -32021);
        assert_eq!(
            refused.json()["error"]["data"],
            json!({ "requiredCapabilities": { "elicitation": {} } })
        );
    }
    let needs = able(&client, "7")
        .call("pay_online", json!({}))
        .await
        .json();
    assert_eq!(
        needs["error"]["data"]["requiredCapabilities"],
        json!({ "elicitation": { "url": {} }, "roots": {} })
    );

    let older = unable.revision("2025-11-25");
    repeat(&older, "erase_all", target(), &Value::Null)
        .await
        .assert_status(200)
        .assert_error("cannot be asked");
    older
        .call("two_words", json!({}))
        .await
        .assert_error("cannot be asked");
    client
        .tool("two_words", json!({}))
        .send()
        .await
        .assert_status(428);
    runs.assert_none();
}

#[tokio::test]
async fn a_handler_asks_over_several_rounds_and_again_after_a_bad_answer() {
    let mcp = able(&asking(config()).0, "7");
    let word =
        |key: &str, word: &str| json!({ key: { "action": "accept", "content": { "word": word } } });
    let first = mcp.call("two_words", json!({})).await;
    assert_eq!(
        first.result()["inputRequests"]["first"]["params"]["requestedSchema"]["required"],
        json!(["word"])
    );
    assert!(!first.text().contains("private"));

    let again = mcp.answer(&first, word("first", "x")).await;
    assert!(
        again.result()["inputRequests"]["first"]["params"]["message"]
            .as_str()
            .unwrap()
            .contains("word")
    );
    let second = mcp.answer(&again, word("first", "good")).await;
    let mut both = word("second", "day");
    both["first"] = word("first", "changed")["first"].take();
    assert_eq!(
        mcp.answer(&second, both).await.result()["content"][0]["text"],
        r#"good day "private""#
    );
    assert_eq!(
        mcp.answer(&first, json!({ "first": { "action": "decline" } }))
            .await
            .result()["content"][0]["text"],
        "declined"
    );
}

#[tool_input]
struct Odd {
    /// A format that a form lacks.
    address: std::net::Ipv4Addr,
    /// A field for which null differs from nothing.
    #[serde(default = "three")]
    count: Option<u8>,
}

fn three() -> Option<u8> {
    Some(3)
}

#[tool(name = "ask_odd_things", description = "Ask much.", callers = [public])]
async fn ask_odd(ask: Ask) -> Result<String, InputRequired> {
    let sample = json!({ "messages": [], "maxTokens": 9, "tools": [] });
    let form = ask.form::<Odd>("odd", "Which?");
    let odd = form.map_err(|question| question.sampling("model", sample))?;
    Ok(format!("{:?}", odd.map(|odd| (odd.address, odd.count))))
}

#[tokio::test]
async fn a_question_holds_only_what_the_client_declared_and_the_protocol_allows() {
    let (client, _) = serve(Router::new().route("/odd", post(ask_odd)), config());
    let ask = async |sampling| {
        let mcp = client
            .mcp()
            .capabilities(json!({ "elicitation": {}, "sampling": sampling }));
        mcp.call("ask_odd_things", json!({})).await
    };
    let refused = ask(json!({})).await.json();
    assert_eq!(
        refused["error"]["data"]["requiredCapabilities"],
        json!({ "sampling": { "tools": {} } })
    );
    let asked = ask(json!({ "tools": {} })).await.result();
    let fields = &asked["inputRequests"]["odd"]["params"]["requestedSchema"]["properties"];
    assert_eq!(fields["count"]["type"], "integer");
    assert_eq!(
        (&fields["address"]["type"], fields["address"].get("format")),
        (&json!("string"), None)
    );
}
