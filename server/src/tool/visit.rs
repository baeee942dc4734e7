//! One request's state, in an extension that only this crate can make.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use axum::extract::FromRequestParts;
use axum::http::Extensions;
use axum::http::request::Parts;
use tokio::sync::mpsc;

use super::{Answers, Arguments, Report, Runtime, Tool};
use crate::account::Account;
use crate::caller::{Channel, ToolCaller};
use crate::refusal::Refusal;

pub(crate) struct Visit {
    pub(crate) runtime: Arc<Runtime>,
    /// `None` on a click.
    pub(crate) call: Option<Call>,
    pub(crate) viewer: OnceLock<Option<Account>>,
    /// What `PageTools::add` added.
    pub(crate) added_tools: Mutex<Vec<Arc<Tool>>>,
    pub(crate) passed_bridge: Flag,
    pub(crate) passed_guard: Flag,
    pub(crate) reached_handler: Flag,
    pub(crate) depends_on_viewer: Flag,
    pub(crate) has_inertia_list: Flag,
}

/// A tool call, from a page or over MCP.
pub(crate) struct Call {
    pub(crate) tool: Arc<Tool>,
    pub(crate) caller: ToolCaller,
    /// `None` on a page.
    pub(crate) arguments: Option<Arguments>,
    pub(crate) progress: Option<mpsc::Sender<Report>>,
    /// `None` where the client cannot be asked anything.
    pub(crate) answers: Option<Arc<Answers>>,
}

/// A request extension by which `TestClient` stands in for a cookie or a token.
#[derive(Clone)]
pub(crate) struct StandIn(pub(crate) ToolCaller);

#[derive(Default)]
pub(crate) struct Flag(AtomicBool);

impl Flag {
    pub(crate) fn set(&self) {
        self.0.store(true, Ordering::Release);
    }

    pub(crate) fn get(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}

impl Visit {
    pub(crate) fn new(runtime: Arc<Runtime>, call: Option<Call>) -> Self {
        Self {
            runtime,
            call,
            viewer: OnceLock::new(),
            added_tools: Mutex::default(),
            passed_bridge: Flag::default(),
            passed_guard: Flag::default(),
            reached_handler: Flag::default(),
            depends_on_viewer: Flag::default(),
            has_inertia_list: Flag::default(),
        }
    }

    pub(crate) fn of(extensions: &Extensions) -> Result<&Arc<Self>, Refusal> {
        extensions.get().ok_or_else(|| {
            Refusal::miswired(
                "This route does not pass through `.agents(..)`. Add the route before that call.",
            )
        })
    }

    pub(crate) fn is_mcp(&self) -> bool {
        self.call
            .as_ref()
            .is_some_and(|call| !call.caller.via_browser())
    }

    /// The user that the request's cookie signed in when this was first asked.
    pub(crate) async fn viewer(&self, parts: &mut Parts) -> Result<Option<Account>, Refusal> {
        if let Some(viewer) = self.viewer.get() {
            return Ok(viewer.clone());
        }
        let viewer = self.current_viewer(parts).await?;
        Ok(self.viewer.get_or_init(|| viewer).clone())
    }

    /// The signed-in user now, which differs after a handler has signed one in or out.
    pub(crate) async fn current_viewer(
        &self,
        parts: &mut Parts,
    ) -> Result<Option<Account>, Refusal> {
        match (parts.extensions.get::<StandIn>(), &self.runtime.site.host) {
            _ if self.is_mcp() => Ok(None),
            (Some(StandIn(user)), _) => Ok(user.account().cloned()),
            (None, Some(host)) => Ok(host.viewer(parts).await?),
            (None, None) => Ok(None),
        }
    }

    pub(crate) async fn caller(&self, parts: &mut Parts) -> Result<ToolCaller, Refusal> {
        match &self.call {
            Some(call) => Ok(call.caller.clone()),
            None => {
                let viewer = self.viewer(parts).await?;
                Ok(self.browser_caller(viewer, parts))
            }
        }
    }

    pub(crate) fn browser_caller(&self, viewer: Option<Account>, parts: &Parts) -> ToolCaller {
        let user = |account: Account| ToolCaller::user(account.id()).with_account(account);
        let address = self.runtime.site.client_address(parts);
        viewer
            .map_or_else(ToolCaller::guest, user)
            .arriving(Channel::Browser, address)
    }
}

impl<S: Send + Sync> FromRequestParts<S> for ToolCaller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let visit = Visit::of(&parts.extensions)?;
        if !visit.passed_guard.get() && visit.call.is_none() {
            return Err(Refusal::miswired(
                "Only a tool's handler can take a `ToolCaller`. Mark it #[tool], or read `ToolCaller::current()`.",
            ));
        }
        Arc::clone(visit).caller(parts).await
    }
}
