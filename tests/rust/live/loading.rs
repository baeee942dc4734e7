//! What `#[load]` reads reaches the Gate and the snapshot, and its failure undoes no action.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Html;
use serde_json::json;
use suprnova_agents::live::{Live, LiveComponent, LiveError, Outcome, island, live};
use suprnova_agents::routing::get;
use suprnova_agents::testing::TestClient;
use suprnova_agents::{Gate, Router};

use super::fixture::{app, config};
use crate::support::blog::Runs;

#[derive(Default, LiveComponent)]
#[live(name = "app.sheet", source = "{{ total }} {{ seen }}")]
struct Sheet {
    #[agent_visible]
    total: f64,
    seen: u64,
    #[agent_visible]
    #[transient]
    frozen: bool,
}

#[live]
impl Sheet {
    #[load]
    fn load(&mut self, State(runs): State<Runs>) -> Result<(), StatusCode> {
        let has = |word: &str| runs.all().iter().any(|run| run == word);
        (self.frozen, self.seen) = (has("freeze"), runs.all().len() as u64);
        if has("outage") {
            Err(StatusCode::SERVICE_UNAVAILABLE)
        } else {
            Ok(())
        }
    }

    #[action(authorize = "current")]
    fn sign(&mut self, State(runs): State<Runs>) {
        runs.add("sign");
    }

    #[tool(name = "add_to_sheet", description = "Add.", callers = [public], arguments(amount = "How much."))]
    #[action]
    fn add(&mut self, amount: f64) {
        self.total += amount;
    }

    #[tool(name = "leave_sheet", description = "Leave.", callers = [public])]
    #[action]
    fn leave(&mut self, State(runs): State<Runs>) -> Outcome {
        runs.add(format!("saw {}", self.seen));
        Outcome::redirect("/")
    }
}

fn sheets() -> (TestClient, Runs) {
    async fn page(live: Live<Runs>) -> Result<Html<String>, LiveError> {
        Ok(Html(
            island!(live, "main", Sheet::default()).await?.to_string(),
        ))
    }
    let gate = Gate::new().define("live:app.sheet.sign", |_, sheet: &Sheet| !sheet.frozen);
    let (routes, runs) = (
        Router::new().route("/", get(page)).live::<Sheet>(),
        Runs::default(),
    );
    (
        TestClient::new(app(routes, config().gate(gate), &runs)).acting_as(7),
        runs,
    )
}

#[tokio::test]
async fn the_gate_judges_the_loaded_component() {
    let (user, runs) = sheets();
    let mut sheet = user.island("/", "main").await;
    sheet.patch(sheet.click(&user, "sign", "").send().await);
    runs.add("freeze");
    sheet
        .click(&user, "sign", "")
        .send()
        .await
        .assert_status(403);
    assert_eq!(runs.all(), ["sign", "freeze"]);
}

#[tokio::test]
async fn an_action_stands_when_the_loader_fails_after_it() {
    let (user, runs) = sheets();
    let mut sheet = user.island("/", "main").await;
    runs.add("outage");
    for total in [1.0 / 11.0, 2.0 / 11.0] {
        let patch = sheet.patch(
            sheet
                .call(&user, "add_to_sheet", json!({ "amount": 1.0 / 11.0 }))
                .send()
                .await,
        );
        assert_eq!(
            (&patch["result"]["outcome"], &patch["result"]["state"]),
            (&json!("no_render"), &json!({ "total": total }))
        );
        assert!(
            patch["result"]["message"]
                .as_str()
                .unwrap()
                .contains("do not repeat")
        );
    }
}

#[tokio::test]
async fn a_number_that_json_cannot_hold_fails_the_action_and_spares_the_state() {
    let (user, _) = sheets();
    let mut sheet = user.island("/", "main").await;
    sheet.patch(sheet.click(&user, "add", "amount=1e308").send().await);
    sheet
        .click(&user, "add", "amount=1e308")
        .send()
        .await
        .assert_error("infinite");
    sheet.patch(sheet.click(&user, "add", "amount=-1e308").send().await);
    assert!(sheet.html.starts_with("0 "), "{}", sheet.html);
}

#[tokio::test]
async fn a_refresh_keeps_what_it_shows_and_a_redirect_reports_no_transient_field() {
    let (user, runs) = sheets();
    let mut sheet = user.island("/", "main").await;
    runs.add("freeze");
    sheet.patch(sheet.refresh(&user).send().await);
    let patch = sheet.patch(sheet.call(&user, "leave_sheet", json!({})).send().await);
    assert_eq!(runs.all(), ["freeze", "saw 1"]);
    assert_eq!(patch["result"]["state"], json!({ "total": 0.0 }));
}
