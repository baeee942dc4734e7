//! What the app's requests share once it has booted.

use std::collections::HashMap;
use std::sync::Arc;

use axum::http::Extensions;

use super::{Registry, Tool};
use crate::budget::{Budget, Subject};
use crate::caller::ToolCaller;
use crate::refusal::Refusal;
use crate::site::Site;

pub(crate) type ToolFilter = Box<dyn Fn(&ToolCaller, &Tool) -> bool + Send + Sync>;

pub(crate) struct Runtime {
    pub(crate) site: Arc<Site>,
    pub(crate) tools: Registry,
    pub(crate) offers: Offers,
    pub(crate) filter: Option<ToolFilter>,
    pub(crate) caller_budget: Budget,
    pub(crate) address_budget: Budget,
    /// See `Mounts::services`.
    pub(crate) services: Extensions,
    /// The routes of this library's own pages, where no agent may act.
    pub(crate) own_pages: Vec<String>,
}

/// The tools that pages offer.
#[derive(Default)]
pub(crate) struct Offers {
    pub(crate) shared: Vec<Arc<Tool>>,
    /// By route path, for routes with tools of their own. The shared tools are included.
    pub(crate) by_path: HashMap<String, Vec<Arc<Tool>>>,
}

impl Runtime {
    /// Whether the app's filter lets this caller know of the tool.
    pub(crate) fn shows(&self, caller: &ToolCaller, tool: &Tool) -> bool {
        self.filter
            .as_ref()
            .is_none_or(|filter| filter(caller, tool))
    }

    /// Counts one tool call, from a page or over MCP alike.
    pub(crate) async fn count_call(&self, caller: &ToolCaller) -> Result<(), Refusal> {
        let budget = if caller.is_guest() {
            &self.address_budget
        } else {
            &self.caller_budget
        };
        budget.spend(Subject::of(caller)).await
    }
}
