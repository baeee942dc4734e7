//! Each type that an agent can send.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use suprnova_agents::live::{LiveComponent, live};
use suprnova_agents::testing::TestClient;
use suprnova_agents::{Gate, LiveMountRequest, Router};
use time::{Date, OffsetDateTime};
use uuid::Uuid;

use super::fixture::{after, app, config};
use crate::support::blog::Runs;

const ID: &str = "67e55044-10b1-426f-9247-bb680e5fe0c8";

#[derive(Default, LiveComponent)]
#[live(name = "app.plan", source = "")]
struct Plan {
    #[agent_visible]
    id: Uuid,
    #[agent_visible]
    at: Option<OffsetDateTime>,
    #[agent_visible]
    days: BTreeMap<String, Vec<Date>>,
    #[agent_visible]
    r#type: (bool, i64, f64),
}

#[live]
impl Plan {
    #[mount]
    async fn mount(
        #[doc = "Which."] id: Uuid,
        #[doc = "When."] at: Option<OffsetDateTime>,
    ) -> Self {
        Self {
            id,
            at,
            ..Self::default()
        }
    }

    #[tool(
        name = "fill_plan",
        description = "Fill the plan.",
        callers = [public],
        arguments(days = "By person.", done = "Whether.", r#in = "Where.", share = "How much."),
        headless,
    )]
    #[action]
    fn fill(
        &mut self,
        days: BTreeMap<String, Vec<Date>>,
        done: bool,
        r#in: i64,
        share: Option<f64>,
    ) {
        self.days.extend(days);
        self.r#type = (done, r#in, share.unwrap_or(1.5));
    }
}

fn client(runs: &Runs) -> TestClient {
    let seen = runs.clone();
    let gate = Gate::new().define("live:app.plan.mount", move |_, mount: &LiveMountRequest| {
        seen.add(json!([mount.property("id"), mount.property("at")]).to_string());
        true
    });
    TestClient::new(app(Router::new().live::<Plan>(), config().gate(gate), runs))
}

fn filling(mut start: Value, person: &str, day: &str) -> Value {
    start["arguments"] = json!({ "days": { person: [day] }, "done": true, "in": i64::MIN });
    start
}

#[tokio::test]
async fn every_type_reaches_the_policy_the_action_and_the_next_call_in_one_form() {
    let runs = Runs::default();
    let mcp = client(&runs).mcp();
    let mount = json!({ "mount": { "id": ID.to_uppercase().replace('-', ""), "at": "2030-01-31T11:30:00+02:00" } });
    let first = mcp
        .call("fill_plan", filling(mount, "a", "2030-02-01"))
        .await
        .output();
    let second = mcp
        .call("fill_plan", filling(after(&first), "b", "2030-02-02"))
        .await
        .output();

    let at = "2030-01-31T09:30:00Z";
    assert_eq!(runs.all(), [json!([ID, at]).to_string()]);
    let days = json!({ "a": ["2030-02-01"], "b": ["2030-02-02"] });
    assert_eq!(
        second["state"],
        json!({ "id": ID, "at": at, "days": days, "type": [true, i64::MIN, 1.5] })
    );
}

#[tokio::test]
async fn the_schema_names_each_format_and_a_wrong_value_is_refused() {
    let runs = Runs::default();
    let mcp = client(&runs).mcp();
    let parts = mcp.list().await.result()["tools"][0]["inputSchema"]["properties"].take();
    let (mount, days) = (&parts["mount"], &parts["arguments"]["properties"]["days"]);
    let formats = [
        &mount["properties"]["id"],
        &mount["properties"]["at"],
        &days["additionalProperties"]["items"],
    ];
    assert_eq!(
        formats.map(|schema| &schema["format"]),
        ["uuid", "date-time", "date"]
    );
    assert_eq!(mount["required"], json!(["id"]));

    for (id, day, field) in [
        ("7", "2030-02-01", "mount.id: "),
        (ID, "2030-02-30", "arguments.days.a[0]: "),
    ] {
        let input = filling(json!({ "mount": { "id": id } }), "a", day);
        mcp.call("fill_plan", input).await.assert_error(field);
    }
    runs.assert_none();
}
