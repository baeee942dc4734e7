//! A component whose actions are also tools for the agent in the browser.

use suprnova_agents::live::{LiveComponent, live};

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

    #[tool(
        name = "add_to_counter",
        description = "Add to the counter.",
        callers = [user, agent],
        arguments(amount = "How much to add."),
    )]
    #[action]
    fn add(&mut self, amount: u64) {
        self.count = self.count.saturating_add(amount);
    }

    #[tool(
        name = "peek_counter",
        description = "Read the counter.",
        callers = [public],
        annotations(read_only),
    )]
    #[action]
    fn peek(&mut self) {}

    #[tool(
        name = "reset_counter",
        description = "Set the counter to zero.",
        callers = [user],
        annotations(destructive),
    )]
    #[action]
    fn reset(&mut self) {
        self.count = 0;
    }
}
