//! Two nodes, and what the models of grants and of agents both know: the time and the passwords.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use fastrand::Rng;
use serde_json::{Value, json};
use suprnova_agents::routing::get;
use suprnova_agents::testing::TestResponse;
use suprnova_agents::{
    AgentAuth, AgentClaimed, Clock, ConnectedAgents, IdentityType, Refusal, Router, SigningKey,
    ToolCaller, tool,
};

use super::steps::{Steps, UNLIMITED, oauth_server, ok};
use crate::oauth::fixture::text;
use crate::support::blog;
use crate::support::databases::TestDatabase;
use crate::support::sign_in::Users;

/// The model counts in minutes, so the seconds that a run really takes change no outcome.
pub(super) const HOUR: u64 = 60;
pub(super) const DAY: u64 = 24 * HOUR;

/// A user, and how often their password had changed when they agreed.
pub(super) type Consent = (&'static str, u32);

#[tool(name = "name_own_user", description = "Tell for whom the call acts.", callers = [user, agent])]
async fn name_own_user(caller: ToolCaller) -> Json<Value> {
    Json(json!({ "user": caller.user_id() }))
}

async fn connections(connected: ConnectedAgents) -> Result<Json<Value>, Refusal> {
    let (grants, agents) = (
        connected.client_grants().await?,
        connected.agent_accounts().await?,
    );
    Ok(Json(json!({ "grant": grants, "agent": agents })))
}

pub(super) struct World {
    pub(super) random: Rng,
    pub(super) now: u64,
    /// The registration and the user of each claim event, as delivered.
    pub(super) events: Arc<Mutex<Vec<(String, String)>>>,
    /// Each kind of step so far, with whether it was allowed.
    pub(super) seen: HashSet<(&'static str, bool)>,
    nodes: [Arc<Steps>; 2],
    clock: Clock,
    users: Users,
    changes: HashMap<&'static str, u32>,
}

impl World {
    pub(super) fn new(database: &TestDatabase, seed: u64) -> Self {
        let (clock, users, key) = (Clock::new(), Users::new(), SigningKey::generate());
        let events = Arc::<Mutex<Vec<_>>>::default();
        let nodes = [events.clone(), events.clone()].map(|events| {
            let accounts = AgentAuth::new()
                .signing_key(key.id(), key.pem())
                .registration_limit(IdentityType::Anonymous, UNLIMITED, UNLIMITED)
                .registration_limit(IdentityType::ServiceAuth, UNLIMITED, UNLIMITED)
                .on_claimed(move |event: AgentClaimed| {
                    events
                        .lock()
                        .unwrap()
                        .push((event.registration_id, event.user_id));
                    async { Ok(()) }
                });
            let config = blog::config().host(users.clone()).clock(clock.clone());
            let config = config.caller_limit(UNLIMITED).request_limit(UNLIMITED);
            let config = config
                .oauth_server(oauth_server(database.open()))
                .agent_auth(accounts);
            let routes = Router::new()
                .route("/user", get(name_own_user))
                .route("/connections", get(connections));
            Arc::new(Steps::new(routes.agents(config).finish()))
        });
        Self {
            random: Rng::with_seed(seed),
            now: 0,
            events,
            seen: HashSet::new(),
            nodes,
            clock,
            users,
            changes: [("ann", 0), ("bob", 0)].into(),
        }
    }

    pub(super) fn node(&mut self) -> Arc<Steps> {
        self.nodes[self.random.usize(..2)].clone()
    }

    pub(super) fn any_user(&mut self) -> &'static str {
        ["ann", "bob"][self.random.usize(..2)]
    }

    pub(super) fn mostly(&mut self, user: &'static str) -> &'static str {
        if self.random.u8(..3) == 0 {
            self.any_user()
        } else {
            user
        }
    }

    /// An index into `length` things, most often the last.
    pub(super) fn recent(&mut self, length: usize) -> Option<usize> {
        let back = self.random.usize(..4).min(self.random.usize(..4));
        Some(length.checked_sub(1)?.saturating_sub(back))
    }

    pub(super) fn consent(&self, user: &'static str) -> Consent {
        (user, self.changes[user])
    }

    pub(super) fn stands(&self, consent: Consent) -> bool {
        self.consent(consent.0) == consent
    }

    pub(super) fn change_a_password(&mut self) {
        let user = self.any_user();
        self.users.change_password(user);
        *self.changes.get_mut(user).unwrap() += 1;
    }

    /// Waits for each lifetime, or for a minute less.
    pub(super) fn wait(&mut self) {
        let lifetimes = [1, 1, 5, 5, 10, 10, 15, HOUR, HOUR, DAY, 30 * DAY];
        let minutes = self.random.choice(lifetimes).unwrap() - self.random.u64(..2);
        self.clock.advance(Duration::from_secs(minutes * 60));
        self.now += minutes;
    }

    /// Compares an answer with the model's, and gives its body if the step was allowed.
    #[track_caller]
    pub(super) fn expect(
        &mut self,
        step: &'static str,
        allowed: bool,
        answer: TestResponse,
    ) -> Option<Value> {
        let status = answer.status();
        let is_refusal = status.is_client_error() && status != 429;
        let agrees = if allowed { status == 200 } else { is_refusal };
        assert!(
            agrees,
            "{step} at minute {}, allowed: {allowed}, got {answer:?}",
            self.now
        );
        self.seen.insert((step, allowed));
        allowed.then(|| answer.json())
    }

    pub(super) async fn expect_access(&mut self, token: &str, allowed: bool, user: Option<&str>) {
        let mcp = self.node().client.mcp().bearer(token);
        let answer = mcp.call("name_own_user", json!({})).await;
        if let Some(body) = self.expect("call", allowed, answer) {
            assert_eq!(body["result"]["structuredContent"], json!({ "user": user }));
        }
    }

    /// The ids on the user's list of one `kind` of connection.
    pub(super) async fn listed(&mut self, user: &str, kind: &str) -> Vec<String> {
        let browser = self.node().client.acting_as(user);
        let all = ok(browser.get("/connections").send().await);
        let listed = all[kind].as_array().unwrap().iter();
        listed.map(|connection| text(&connection["id"])).collect()
    }
}

pub(super) struct Token {
    pub(super) secret: String,
    pub(super) expires: u64,
    pub(super) is_spent: bool,
}

impl Token {
    pub(super) fn new(secret: &Value, expires: u64) -> Self {
        Self {
            secret: text(secret),
            expires,
            is_spent: false,
        }
    }

    pub(super) fn is_good(&self, now: u64) -> bool {
        !self.is_spent && now < self.expires
    }
}
