//! Turns the settings and the route table into what serves requests, finding every mistake at once.

use std::mem::take;
use std::sync::Arc;

use super::AgentsConfig;
use crate::boot_error::BootError;
use crate::csrf::CrossSiteCheck;
use crate::dispatch::Forwarding;
use crate::environment::Environment;
use crate::mcp::{Origins, Server, Shared, mount_resource_metadata};
use crate::mounts::{Mounts, RouterLayer};
use crate::page::{Assets, PageHeaders, resolve_offers};
use crate::proxies::TrustedProxies;
use crate::public_url::PublicUrl;
use crate::seal::Sealer;
use crate::site::Site;
use crate::tool::{Binding, Registry, Runtime};

/// What a router has learnt of its routes.
#[derive(Clone, Default)]
pub(crate) struct Routes {
    pub(crate) bindings: Vec<Binding>,
    pub(crate) shared_tools: Vec<String>,
    /// A route's path and a tool's name.
    pub(crate) page_tools: Vec<(String, String)>,
}

pub(crate) struct Booted {
    pub(crate) runtime: Arc<Runtime>,
    /// The main one first.
    pub(crate) servers: Vec<Server>,
    pub(crate) mounts: Mounts,
    pub(crate) layers: Vec<RouterLayer>,
}

impl AgentsConfig {
    /// The result is sound only if `faults` stays empty.
    pub(crate) fn boot(mut self, routes: &Routes, faults: &mut BootError) -> Booted {
        let site = Arc::new(self.site(faults));
        let tools = Registry::new(&routes.bindings, faults);
        let offers = resolve_offers(&tools, &routes.shared_tools, &routes.page_tools, faults);
        check_needs(&site, &tools, faults);
        let mut mounts = Mounts::default();
        Assets::mount(&site.url, &mut mounts);
        #[cfg(feature = "live")]
        take(&mut self.parts.live).mount(
            &site,
            &routes.bindings,
            self.limits.max_body_bytes,
            &mut mounts,
            faults,
        );
        self.parts.mount(&site, &mut mounts, faults);

        let own_pages = mounts
            .browser
            .iter()
            .flat_map(|(path, _)| site.url.served_paths(path))
            .collect();
        let runtime = Arc::new(Runtime {
            caller_budget: site.budget("caller", self.caller_limit),
            address_budget: site.budget("address", self.address_limit),
            services: take(&mut mounts.services),
            filter: self.filter,
            site: Arc::clone(&site),
            tools,
            offers,
            own_pages,
        });
        let endpoints: Vec<_> = [self.main].into_iter().chain(self.endpoints).collect();
        let shared = Arc::new(Shared {
            runtime: Arc::clone(&runtime),
            limits: self.limits,
            origins: faults
                .check(Origins::new(&self.origins, &self.hosts))
                .unwrap_or_default(),
            forwarding: faults
                .check(Forwarding::new(&self.forwarded_headers))
                .unwrap_or_default(),
            request_budget: site.budget("request", self.request_limit),
            resolvers: take(&mut mounts.resolvers),
            after_unclaimed_call: mounts.after_unclaimed_call.take(),
            reserved_tools: endpoints
                .iter()
                .flat_map(|endpoint| endpoint.tools.clone())
                .flatten()
                .collect(),
        });
        let servers: Vec<_> = endpoints
            .into_iter()
            .map(|endpoint| Server::new(endpoint, Arc::clone(&shared), faults))
            .collect();
        for (position, server) in servers.iter().enumerate() {
            mount_resource_metadata(server, position == 0, &mut mounts);
        }
        mounts.outermost.extend(
            faults
                .check(self.webmcp.headers())
                .flatten()
                .map(PageHeaders::into_layer),
        );
        Booted {
            runtime,
            servers,
            mounts,
            layers: self.layers,
        }
    }

    fn site(&mut self, faults: &mut BootError) -> Site {
        let url = faults
            .check(PublicUrl::new(self.app_url.as_deref()))
            .unwrap_or_default();
        let sealer = faults.check(Sealer::new(self.app_key.as_deref(), self.clock.clone()));
        Site {
            name: self.app_name.take().unwrap_or_else(|| "App".to_owned()),
            environment: Environment::new(self.app_env.as_deref()),
            #[cfg(feature = "oauth")]
            resources: [&self.main]
                .into_iter()
                .chain(&self.endpoints)
                .map(|endpoint| url.join(&endpoint.path))
                .collect(),
            host: self.host.take(),
            proxies: faults
                .check(TrustedProxies::new(&self.trusted_proxies))
                .unwrap_or_default(),
            cross_site: faults
                .check(CrossSiteCheck::new(&url, &self.csrf_origins))
                .unwrap_or_default(),
            budget_store: self.budget_store.take(),
            sealer: sealer.unwrap_or_else(|| Sealer::for_this_process(self.clock.clone())),
            clock: self.clock.clone(),
            url,
        }
    }
}

/// What the tools need of the settings.
fn check_needs(site: &Site, tools: &Registry, faults: &mut BootError) {
    let mut definitions = tools.iter().map(|tool| tool.definition);
    if !site.sealer.has_app_key()
        && !site.environment.is_development()
        && let Some(tool) =
            definitions.find(|tool| tool.surfaces.mcp && (tool.asks || tool.confirm.is_some()))
    {
        faults.push(format!(
            "`{}` asks the user, and its answers are sealed under APP_KEY, which is unset. \
             Set it to the output of `openssl rand -base64 32`.",
            tool.name
        ));
    }
    if site.host.is_none()
        && let Some(tool) = tools
            .iter()
            .find(|tool| tool.definition.callers.user && !tool.definition.callers.public)
    {
        tracing::warn!(
            "Without `AgentsConfig::host` every browser is a guest, so the route of `{}` answers 401 to clicks.",
            tool.name()
        );
    }
}
