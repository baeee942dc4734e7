//! The two calls that an app adds: `agents` and `finish`.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use axum::middleware::from_fn_with_state;
use axum::routing::MethodFilter;

use super::app::App;
use super::router::Router;
use crate::boot_error::BootError;
use crate::config::{AgentsConfig, Booted};
use crate::dispatch::{BridgeLayer, refuse_unbridged_calls};

impl<S: Clone + Send + Sync + 'static> Router<S> {
    /// Serves the tools routed so far. Call it after the routes and the login wall, and before
    /// the cookie layer.
    ///
    /// # Panics
    ///
    /// On any wiring mistake, listing them all. [`try_agents`](Self::try_agents) returns them.
    #[track_caller]
    pub fn agents(self, config: AgentsConfig) -> Self {
        match self.try_agents(config) {
            Ok(router) => router,
            Err(error) => panic!("{error}"),
        }
    }

    /// [`agents`](Self::agents), with wiring mistakes as an error.
    pub fn try_agents(mut self, config: AgentsConfig) -> Result<Self, BootError> {
        let mut faults = BootError::default();
        if self.table.booted.is_some() {
            faults.push("`.agents(..)` is called twice. Call it once, and add endpoints with `AgentsConfig::endpoint`.");
            return Err(faults);
        }
        let mut booted = config.boot(&self.table.routes, &mut faults);
        self.check_paths(&booted, &mut faults);
        if !faults.faults().is_empty() {
            return Err(faults);
        }
        for (path, route) in booted.mounts.browser.drain(..) {
            for path in booted.runtime.site.url.served_paths(&path) {
                self.inner = self.inner.route(&path, route.clone().with_state(()));
            }
        }
        self.inner = self.inner.layer(BridgeLayer(Arc::clone(&booted.runtime)));
        self.table.booted = Some(booted);
        Ok(self)
    }

    fn check_paths(&self, booted: &Booted, faults: &mut BootError) {
        let mounted = booted
            .mounts
            .machine
            .iter()
            .chain(&booted.mounts.host_root)
            .map(|(path, _)| path);
        let mut seen = HashSet::new();
        for path in booted
            .servers
            .iter()
            .map(|server| &server.settings.path)
            .chain(mounted)
        {
            if !seen.insert(path) {
                faults.push(format!(
                    "Two of the agents' routes are at {path}. Give one another path."
                ));
            }
        }
        let url = &booted.runtime.site.url;
        let served = seen.into_iter().flat_map(|path| url.served_paths(path));
        for path in served
            .chain(booted.runtime.own_pages.iter().cloned())
            .filter(|path| self.has_route(path))
        {
            faults.push(path_taken(&path));
        }
    }

    fn has_route(&self, path: &str) -> bool {
        // axum tells of a route in one of its own routers only by refusing a second.
        let clashes = || {
            let probe = axum::routing::on(MethodFilter::GET.or(MethodFilter::POST), || async {});
            catch_unwind(AssertUnwindSafe(|| self.inner.clone().route(path, probe))).is_err()
        };
        self.table.paths.iter().any(|listed| listed == path)
            || (self.table.has_unlisted_routes && clashes())
    }
}

fn path_taken(path: &str) -> String {
    format!(
        "The app already has a route at {path}, which agents need. Remove it, or move the agents' route with its builder."
    )
}

impl Router {
    /// The app, ready for `axum::serve`. It takes no further layer, which MCP calls would miss.
    ///
    /// # Panics
    ///
    /// If [`agents`](Self::agents) was not called.
    #[track_caller]
    pub fn finish(self) -> App {
        let Self { mut inner, table } = self;
        let Some(booted) = table.booted else {
            panic!("`.finish()` needs `.agents(AgentsConfig::new())` before it.");
        };
        if table.has_late_routes {
            inner = inner.layer(from_fn_with_state(
                Arc::clone(&booted.runtime),
                refuse_unbridged_calls,
            ));
        }
        let inner = booted
            .mounts
            .outermost
            .iter()
            .fold(inner, |routes, layer| layer(routes));
        // `with_state` builds each route now, not on every request.
        let app = App::new(inner.with_state(()), booted, &table.paths);
        if let Some(path) = table.paths.iter().find(|path| app.has_machine_route(path)) {
            panic!("{}", path_taken(path));
        }
        app
    }
}
