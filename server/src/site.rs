//! What every part of the library knows about the app.

use std::net::IpAddr;
use std::sync::Arc;

use axum::http::request::Parts;

use crate::budget::{Budget, BudgetStore};
use crate::clock::Clock;
use crate::csrf::CrossSiteCheck;
use crate::environment::Environment;
use crate::host::AnyHost;
use crate::limit::CallLimit;
use crate::proxies::{TrustedProxies, peer};
use crate::public_url::PublicUrl;
use crate::seal::Sealer;

pub(crate) struct Site {
    pub(crate) name: String,
    pub(crate) url: PublicUrl,
    pub(crate) environment: Environment,
    /// The URL of each MCP endpoint, the main one first.
    #[cfg(feature = "oauth")]
    pub(crate) resources: Vec<String>,
    pub(crate) host: Option<Box<dyn AnyHost>>,
    pub(crate) proxies: TrustedProxies,
    pub(crate) cross_site: CrossSiteCheck,
    pub(crate) budget_store: Option<Arc<dyn BudgetStore>>,
    pub(crate) sealer: Sealer,
    pub(crate) clock: Clock,
}

impl Site {
    /// A budget in the app's store. `name` keeps its keys apart from other budgets'.
    pub(crate) fn budget(&self, name: &'static str, limit: CallLimit) -> Budget {
        Budget::new(name, limit, self.budget_store.clone())
    }

    pub(crate) fn client_address(&self, parts: &Parts) -> Option<IpAddr> {
        self.proxies.client(peer(&parts.extensions), &parts.headers)
    }
}
