//! Tools that ask the client for more before they answer.
//!
//! The suite chooses their names, and most are longer than a tool's name should be.

use serde_json::{Value, json};
use suprnova_agents::routing::post;
use suprnova_agents::{Ask, InputRequired, Router, tool, tool_input};

type Answer = Result<String, InputRequired>;

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/ask/name", post(greet))
        .route("/ask/stream", post(greet_on_a_stream))
        .route("/ask/state", post(keep_state))
        .route("/ask/sealed", post(keep_sealed_state))
        .route("/ask/twice", post(ask_twice))
        .route("/ask/model", post(ask_the_model))
        .route("/ask/model-only", post(need_a_model))
        .route("/ask/roots", post(list_roots))
        .route("/ask/all", post(ask_all_at_once))
        .route("/ask/supported", post(ask_what_is_supported))
}

#[tool_input]
struct Name {
    name: String,
}

#[tool_input]
struct Color {
    color: String,
}

#[tool_input]
struct Agreement {
    ok: bool,
}

#[tool(
    name = "test_input_required_result_elicitation",
    description = "Ask for a name.",
    callers = [public],
    budget = ignore
)]
async fn greet(ask: Ask) -> Answer {
    Ok(match ask.form("user_name", "What is your name?")? {
        Some(Name { name }) => format!("Hello, {name}!"),
        None => "Hello, stranger!".into(),
    })
}

#[tool(name = "test_streaming_elicitation", description = "Ask for a name if the client can be asked.", callers = [public])]
async fn greet_on_a_stream(ask: Ask) -> Answer {
    if !ask.supports("elicitation") {
        return Ok("Hello!".into());
    }
    let given = ask.form::<Name>("user_name", "What is your name?")?;
    Ok(given.map(|given| given.name).unwrap_or_default())
}

#[tool(
    name = "test_input_required_result_request_state",
    description = "Keep state between rounds.",
    callers = [public],
    budget = ignore
)]
async fn keep_state(ask: Ask) -> Answer {
    agree(&ask)
}

#[tool(
    name = "test_input_required_result_tampered_state",
    description = "Keep state that the client cannot change.",
    callers = [public],
    budget = ignore
)]
async fn keep_sealed_state(ask: Ask) -> Answer {
    agree(&ask)
}

fn agree(ask: &Ask) -> Answer {
    let agreement = ask
        .form::<Agreement>("confirm", "Go on?")
        .map_err(|question| question.state("state-ok"))?;
    let state = ask.state().unwrap_or(&Value::Null);
    let agreed = agreement.is_some_and(|agreement| agreement.ok);
    Ok(format!("Agreed: {agreed}. State: {state}."))
}

#[tool(
    name = "test_input_required_result_multi_round",
    description = "Ask for a name, then a color.",
    callers = [public],
    budget = ignore
)]
async fn ask_twice(ask: Ask) -> Answer {
    let name = ask.form("step1", "What is your name?")?;
    let color = ask.form("step2", "Which color do you like?")?;
    Ok(match (name, color) {
        (Some(Name { name }), Some(Color { color })) => format!("{name} likes {color}."),
        _ => "No answer.".into(),
    })
}

#[tool(
    name = "test_input_required_result_sampling",
    description = "Ask the client's model.",
    callers = [public],
    budget = ignore
)]
async fn ask_the_model(ask: Ask) -> Answer {
    sample(&ask, "capital_question", "What is the capital of France?")
}

#[tool(name = "test_missing_capability", description = "Needs a client that has a model.", callers = [public])]
async fn need_a_model(ask: Ask) -> Answer {
    sample(&ask, "greeting", "Write a greeting.")
}

#[tool(
    name = "test_input_required_result_list_roots",
    description = "Ask for the client's roots.",
    callers = [public],
    budget = ignore
)]
async fn list_roots(ask: Ask) -> Answer {
    let answer = ask.answer("client_roots");
    let answer = answer.ok_or_else(|| InputRequired::new().roots("client_roots"))?;
    Ok(format!("Roots: {}", answer["roots"]))
}

#[tool(
    name = "test_input_required_result_multiple_inputs",
    description = "Ask three things in one round.",
    callers = [public],
    budget = ignore
)]
async fn ask_all_at_once(ask: Ask) -> Answer {
    match ["user_name", "greeting", "client_roots"].map(|key| ask.answer(key)) {
        [Some(name), Some(greeting), Some(roots)] => Ok(json!([name, greeting, roots]).to_string()),
        _ => Err(InputRequired::new()
            .form::<Name>("user_name", "What is your name?")
            .sampling("greeting", prompt("Write a greeting."))
            .roots("client_roots")),
    }
}

#[tool(
    name = "test_input_required_result_capabilities",
    description = "Ask in a way that the client declared.",
    callers = [public],
    budget = ignore
)]
async fn ask_what_is_supported(ask: Ask) -> Answer {
    if ask.supports("elicitation") {
        let given = ask.form::<Name>("user_name", "What is your name?")?;
        Ok(given.map(|given| given.name).unwrap_or_default())
    } else if ask.supports("sampling") {
        sample(&ask, "greeting", "Write a greeting.")
    } else {
        Ok("This client cannot be asked.".into())
    }
}

fn sample(ask: &Ask, key: &str, text: &str) -> Answer {
    let answer = ask.answer(key);
    let answer = answer.ok_or_else(|| InputRequired::new().sampling(key, prompt(text)))?;
    Ok(format!("The model said {}.", answer["content"]["text"]))
}

fn prompt(text: &str) -> Value {
    json!({
        "messages": [{ "role": "user", "content": { "type": "text", "text": text } }],
        "maxTokens": 100,
    })
}
