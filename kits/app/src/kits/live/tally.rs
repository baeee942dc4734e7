//! A component that an MCP client can also mount and drive, with no browser.

use serde_json::Value;
use suprnova_agents::live::{LiveComponent, LiveError, live};
use suprnova_agents::{LiveMountRequest, ToolCaller};

#[derive(LiveComponent)]
#[live(name = "app.tally", view = "live/tally.html")]
pub(super) struct Tally {
    #[agent_visible]
    count: u64,
    #[locked]
    owner: String,
}

#[live]
impl Tally {
    #[mount]
    pub(super) fn mount(
        #[doc = "The count to start from, below 100."] start: u64,
        #[resolve(owner_of)] owner: String,
    ) -> Self {
        Self {
            count: start,
            owner,
        }
    }

    #[tool(
        name = "add_to_tally",
        title = "Add to a tally",
        description = "Add to a tally, and read its count.",
        callers = [user, agent],
        arguments(amount = "How much to add."),
        annotations(read_only = false, destructive = false, open_world = false),
        headless,
    )]
    #[action]
    fn add(&mut self, amount: u64) {
        self.count = self.count.saturating_add(amount);
    }
}

/// A property that cannot be read refuses the mount.
pub(super) fn may_mount(caller: &ToolCaller, mount: &LiveMountRequest) -> bool {
    let start = mount.property("start").and_then(Value::as_u64);
    caller.user_id().is_some() && start.is_some_and(|start| start < 100)
}

/// The owner comes from the caller, so no agent can name another.
async fn owner_of(caller: &ToolCaller) -> Result<String, LiveError> {
    let user = caller.user_id();
    user.ok_or_else(|| LiveError::internal("the mount policy let in a caller with no user"))
}
