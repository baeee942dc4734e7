//! Components of each kind. Those with effects record them in `Runs`.

use axum::Extension;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use suprnova_agents::ToolCaller;
use suprnova_agents::live::{LiveComponent, LiveError, Outcome, live};

use crate::support::blog::Runs;
use crate::support::scope;

#[derive(LiveComponent)]
#[live(name = "app.counter", view = "live/counter.html")]
pub(super) struct Counter {
    #[agent_visible]
    count: u64,
    #[agent_visible]
    label: String,
}

#[live]
impl Counter {
    #[mount]
    pub(super) fn mount(start: u64, label: String) -> Self {
        Self {
            count: start,
            label,
        }
    }

    #[tool(name = "add_to_counter", description = "Add to the counter.", callers = [user, agent], arguments(amount = "How much."))]
    #[action]
    fn add(&mut self, amount: u64) {
        self.count += amount;
    }

    #[tool(name = "peek_counter", description = "Read the counter.", callers = [public], annotations(read_only))]
    #[action]
    fn peek(&mut self) {}

    #[action]
    fn clear(&mut self) {
        self.count = 0;
    }
}

#[derive(LiveComponent)]
#[live(name = "app.tally", view = "live/tally.html")]
pub(super) struct Tally {
    #[agent_visible]
    count: u64,
    #[locked]
    owner: String,
    padding: String,
}

#[live]
impl Tally {
    #[mount]
    pub(super) fn mount(
        #[doc = "The first count."] start: u64,
        #[resolve(owner_of)] owner: String,
    ) -> Self {
        Self {
            count: start,
            owner,
            padding: "a-private-field".into(),
        }
    }

    #[tool(
        name = "add_to_tally",
        description = "Add to the tally.",
        callers = [user, agent],
        scopes = [scope::POSTS_WRITE],
        arguments(amount = "How much to add."),
        headless,
    )]
    #[action]
    async fn add(
        &mut self,
        State(runs): State<Runs>,
        #[validate(range(max = 1000))] amount: u64,
    ) -> Result<(), LiveError> {
        runs.add(format!("{} adds {amount}", self.owner));
        self.count += amount;
        tokio::task::yield_now().await;
        match amount {
            13 => Err(LiveError::invalid("amount", "Is unlucky.")),
            404 => Err(LiveError::new(
                StatusCode::NOT_FOUND,
                "There is no such amount.",
            )),
            500 => Err(std::io::Error::other("a-private-cause"))?,
            _ => Ok(()),
        }
    }

    #[tool(name = "steer_tally", description = "End in another way.", callers = [user], arguments(how = "Which way."), headless)]
    #[action]
    fn steer(&mut self, how: String) -> Outcome {
        self.count += 1;
        match how.as_str() {
            "quietly" => return Outcome::NoRender,
            "away" => return Outcome::redirect("/done"),
            "larger" => self.padding.push_str(&"x".repeat(4000)),
            _ => self.owner = how,
        }
        Outcome::Accepted
    }

    #[tool(name = "reset_tally", description = "Reset the tally.", callers = [user], headless)]
    #[action(authorize = "current")]
    fn reset(&mut self, Extension(runs): Extension<Runs>) {
        runs.add("reset");
        self.count = 0;
    }

    #[tool(name = "audit_tally", description = "Audit the tally.", callers = [agent], headless)]
    #[action]
    fn audit(&self, State(runs): State<Runs>) {
        runs.add("audit");
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }
}

async fn owner_of(caller: &ToolCaller) -> Result<String, LiveError> {
    let user = caller.user_id();
    Ok(format!(
        "owner-{}",
        user.ok_or_else(|| LiveError::internal("a tally needs a user"))?
    ))
}

/// Shows what is outside it, and keeps none of that.
#[derive(Default, LiveComponent)]
#[live(
    name = "app.log",
    source = "{{ reader }} {{ language }}: {{ lines.join(\"|\") }}"
)]
pub(super) struct Log {
    #[transient]
    lines: Vec<String>,
    #[transient]
    reader: String,
    #[transient]
    language: String,
}

#[live]
impl Log {
    #[load]
    async fn load(
        &mut self,
        State(runs): State<Runs>,
        caller: ToolCaller,
        #[extract] headers: HeaderMap,
    ) {
        self.lines = runs.all();
        self.reader = caller.user_id().unwrap_or("guest".into());
        let language = headers.get("accept-language");
        self.language = language.map_or("", |it| it.to_str().unwrap()).into();
    }

    #[action]
    fn write(&mut self, State(runs): State<Runs>, line: String, #[serde(default)] twice: bool) {
        runs.add(line.repeat(1 + usize::from(twice)));
    }
}
