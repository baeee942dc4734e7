//! The app that makes and opens the databases. What it stores must stay the same, too.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use suprnova_agents::live::{LiveComponent, LiveConfig, live};
use suprnova_agents::{AgentAuth, Clock, Database, Gate, LiveMountRequest};

use super::DATABASE;
use crate::lifecycles::steps::{Steps, oauth_server};
use crate::oauth::fixture::text;
use crate::support::blog;
use crate::support::sign_in::Users;

/// The start of the year 2200. Every database is made then, so none lapses as real time passes.
const MADE_AT_MS: i64 = 7_258_118_400_000;

#[derive(LiveComponent)]
#[live(name = "released", source = "{{ count }}")]
struct Count {
    #[agent_visible]
    count: u64,
}

#[live]
impl Count {
    #[mount]
    fn mount() -> Self {
        Self { count: 0 }
    }

    #[tool(name = "count_once_more", description = "Add one.", callers = [user], headless)]
    #[action]
    fn add(&mut self) {
        self.count += 1;
    }
}

pub(super) fn accounts(notes: &Value) -> AgentAuth {
    AgentAuth::new().signing_key("test", text(&notes["signing key, for this test alone"]))
}

pub(super) fn open(folder: &Path, accounts: AgentAuth, minutes_later: i64) -> Steps {
    let clock = Clock::new();
    let ahead = MADE_AT_MS + minutes_later * 60_000 - clock.now_ms();
    clock.advance(Duration::from_millis(ahead.try_into().unwrap()));
    let url = format!("sqlite://{}", folder.join(DATABASE).display());
    let database = Database::connect_lazy(&url).unwrap();
    let config = blog::config()
        .app_key("the key of the app whose database is kept")
        .host(Users::new())
        .clock(clock)
        .oauth_server(oauth_server(database.clone()))
        .agent_auth(accounts)
        .live(LiveConfig::new().connection(database))
        .gate(Gate::new().define("live:released.mount", |_, _: &LiveMountRequest| true));
    Steps::new(blog::app(blog::routes().live::<Count>(), config).0)
}
