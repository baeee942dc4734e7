//! Work that must follow a call, however the call ends.

use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;

use crate::mcp::Server;
use crate::tool::Call;

/// How long a reply waits for its sequel.
const PATIENCE: Duration = Duration::from_secs(2);

/// Starts when it is dropped, so that a cancelled call has one too.
pub(super) struct Sequel(Option<BoxFuture<'static, ()>>);

impl Server {
    pub(super) fn sequel(&self, Call { tool, caller, .. }: &Call) -> Option<Sequel> {
        let agent = caller.registration().filter(|agent| !agent.is_claimed())?;
        let hook = self.shared.after_unclaimed_call.as_ref()?;
        (!tool.is_read_only()).then(|| Sequel(Some(hook(agent.id().to_owned()))))
    }
}

impl Sequel {
    pub(super) async fn run(mut self) {
        if let Some(task) = self.start() {
            _ = tokio::time::timeout(PATIENCE, task).await;
        }
    }

    fn start(&mut self) -> Option<JoinHandle<()>> {
        Some(Handle::try_current().ok()?.spawn(self.0.take()?))
    }
}

impl Drop for Sequel {
    fn drop(&mut self) {
        self.start();
    }
}
