//! What axum's router forgets: each route's path, handler, name and page tools.

use super::method_router::Notes;
use crate::config::{Booted, Routes};
use crate::tool::Binding;

#[derive(Default)]
pub(super) struct Table {
    pub(super) routes: Routes,
    pub(super) paths: Vec<String>,
    /// Whether some routes came as a plain axum router, and so are not listed here.
    pub(super) has_unlisted_routes: bool,
    /// Where `nest_service` put a service. axum tells no route below one.
    pub(super) service_prefixes: Vec<String>,
    /// Set by `.agents(..)`.
    pub(super) booted: Option<Booted>,
    /// Whether routes were added after `.agents(..)`.
    pub(super) has_late_routes: bool,
}

impl Table {
    pub(super) fn of_route(path: &str, notes: Notes) -> Self {
        let bind = |(method, handler)| Binding {
            handler,
            method,
            path: path.to_owned(),
            route_name: notes.name.clone(),
        };
        let routes = Routes {
            bindings: notes.handlers.iter().cloned().map(bind).collect(),
            page_tools: notes
                .page_tools
                .iter()
                .map(|name| (path.to_owned(), name.clone()))
                .collect(),
            shared_tools: Vec::new(),
        };
        Self {
            routes,
            paths: vec![path.to_owned()],
            ..Self::default()
        }
    }

    pub(super) fn of_unlisted_routes() -> Self {
        Self {
            has_unlisted_routes: true,
            ..Self::default()
        }
    }

    #[track_caller]
    pub(super) fn nested(mut self, prefix: &str) -> Self {
        assert!(
            self.booted.is_none(),
            "A router cannot be nested after `.agents(..)`. Call `.agents(..)` on the outermost router."
        );
        let Routes {
            bindings,
            page_tools,
            ..
        } = &mut self.routes;
        let bound = bindings.iter_mut().map(|binding| &mut binding.path);
        for path in bound
            .chain(page_tools.iter_mut().map(|(path, _)| path))
            .chain(&mut self.paths)
            .chain(&mut self.service_prefixes)
        {
            // The same rule as axum's, which `MatchedPath` then reports.
            *path = match path.as_str() {
                rest if prefix.ends_with('/') => {
                    format!("{prefix}{}", rest.trim_start_matches('/'))
                }
                "/" => prefix.to_owned(),
                rest => format!("{prefix}{rest}"),
            };
        }
        self
    }

    #[track_caller]
    pub(super) fn add(&mut self, mut other: Self) {
        if other.booted.is_some() {
            assert!(
                self.booted.is_none(),
                "`.agents(..)` was called on both routers. Call it once, after merging them."
            );
            std::mem::swap(self, &mut other);
        }
        if self.booted.is_some() {
            other.refuse_late_tools();
            self.has_late_routes |= other.has_unlisted_routes || !other.paths.is_empty();
        }
        self.has_unlisted_routes |= other.has_unlisted_routes;
        self.paths.extend(other.paths);
        self.service_prefixes.extend(other.service_prefixes);
        self.routes.bindings.extend(other.routes.bindings);
        self.routes.shared_tools.extend(other.routes.shared_tools);
        self.routes.page_tools.extend(other.routes.page_tools);
    }

    #[track_caller]
    fn refuse_late_tools(&self) {
        let Routes {
            bindings,
            shared_tools,
            page_tools,
        } = &self.routes;
        let routed = crate::tool::Registry::marked()
            .find(|tool| {
                bindings
                    .iter()
                    .any(|binding| binding.handler == (tool.handler)())
            })
            .map(|tool| tool.name);
        let offered = shared_tools
            .first()
            .or(page_tools.first().map(|(_, name)| name));
        if let Some(name) = routed.or(offered.map(String::as_str)) {
            panic!(
                "`{name}` is routed or offered after `.agents(..)`, which would leave it out. Move that line above `.agents(..)`."
            );
        }
    }
}
