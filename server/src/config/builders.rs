use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::response::IntoResponse;
use axum::routing::Route;
use tower::{Layer, Service};

use super::parts::Parts;
use crate::budget::BudgetStore;
use crate::caller::ToolCaller;
use crate::clock::Clock;
use crate::environment::setting;
use crate::host::{AnyHost, Erased, Host};
use crate::limit::CallLimit;
use crate::mcp::{Endpoint, Limits, endpoint_builders};
use crate::mounts::RouterLayer;
use crate::page::WebMcpConfig;
use crate::tool::{Tool, ToolFilter};

/// How an app serves agents. Every setting has a default, so `AgentsConfig::new()` is a working
/// endpoint at `/mcp`.
#[must_use]
pub struct AgentsConfig {
    pub(super) app_url: Option<String>,
    pub(super) app_name: Option<String>,
    pub(super) app_env: Option<String>,
    pub(super) app_key: Option<String>,
    pub(super) host: Option<Box<dyn AnyHost>>,
    pub(super) clock: Clock,
    pub(super) main: Endpoint,
    pub(super) endpoints: Vec<Endpoint>,
    pub(super) limits: Limits,
    pub(super) caller_limit: CallLimit,
    pub(super) address_limit: CallLimit,
    pub(super) request_limit: CallLimit,
    pub(super) budget_store: Option<Arc<dyn BudgetStore>>,
    pub(super) trusted_proxies: Vec<String>,
    pub(super) origins: Vec<String>,
    pub(super) hosts: Vec<String>,
    pub(super) csrf_origins: Vec<String>,
    pub(super) forwarded_headers: Vec<String>,
    pub(super) filter: Option<ToolFilter>,
    pub(super) webmcp: WebMcpConfig,
    pub(super) layers: Vec<RouterLayer>,
    pub(super) parts: Parts,
}

impl Default for AgentsConfig {
    fn default() -> Self {
        Self::new()
    }
}

endpoint_builders!(AgentsConfig, |config| &mut config.main);

impl AgentsConfig {
    /// The defaults, with `APP_URL`, `APP_NAME`, `APP_ENV` and `APP_KEY` from the environment.
    pub fn new() -> Self {
        Self {
            app_url: setting("APP_URL"),
            app_name: setting("APP_NAME"),
            app_env: setting("APP_ENV"),
            app_key: setting("APP_KEY"),
            host: None,
            clock: Clock::new(),
            main: Endpoint::at("/mcp"),
            endpoints: Vec::new(),
            limits: Limits {
                max_body_bytes: 1 << 20,
                max_result_bytes: 8 << 20,
                call_timeout: Duration::from_secs(30),
                resolver_timeout: Duration::from_secs(5),
                keep_alive: Duration::from_secs(15),
            },
            caller_limit: CallLimit::per_minute(120),
            address_limit: CallLimit::per_minute(60),
            request_limit: CallLimit::per_minute(600),
            budget_store: None,
            trusted_proxies: Vec::new(),
            origins: Vec::new(),
            hosts: Vec::new(),
            csrf_origins: Vec::new(),
            forwarded_headers: Vec::new(),
            filter: None,
            webmcp: WebMcpConfig::new(),
            layers: Vec::new(),
            parts: Parts::default(),
        }
    }

    /// The address that clients reach the app at, with any path prefix, in place of `APP_URL`.
    pub fn app_url(mut self, url: impl Into<String>) -> Self {
        self.app_url = Some(url.into());
        self
    }

    /// The name that clients and consent pages show, in place of `APP_NAME`.
    pub fn app_name(mut self, name: impl Into<String>) -> Self {
        self.app_name = Some(name.into());
        self
    }

    /// In place of `APP_ENV`. Only `local` and `testing` may leave out what a deployment needs.
    pub fn app_env(mut self, name: impl Into<String>) -> Self {
        self.app_env = Some(name.into());
        self
    }

    /// The secret, of 32 characters or more, that seals state for clients, in place of `APP_KEY`.
    pub fn app_key(mut self, key: impl Into<String>) -> Self {
        self.app_key = Some(key.into());
        self
    }

    /// The app's sign-in. Without one, every browser is a guest.
    pub fn host(mut self, host: impl Host) -> Self {
        self.host = Some(Box::new(Erased(host)));
        self
    }

    /// The clock that expiries are compared with, for tests.
    pub fn clock(mut self, clock: Clock) -> Self {
        self.clock = clock;
        self
    }

    /// The main endpoint's path. The default is `/mcp`.
    pub fn path(mut self, path: impl AsRef<str>) -> Self {
        self.main = self.main.moved_to(path.as_ref());
        self
    }

    /// Adds another MCP endpoint.
    pub fn endpoint(mut self, endpoint: Endpoint) -> Self {
        self.endpoints.push(endpoint);
        self
    }

    /// Lets pages of this origin call the endpoint: `https://admin.example.com`, or
    /// `https://*.example.com` for its subdomains. The app's own is always allowed.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.origins.push(origin.into());
        self
    }

    /// Lets the endpoint answer under a `Host` other than `APP_URL`'s.
    pub fn allow_host(mut self, host: impl Into<String>) -> Self {
        self.hosts.push(host.into());
        self
    }

    /// Lets pages of this origin write to a tool's route with the user's cookie, as a front end
    /// on another subdomain must.
    pub fn csrf_trusted_origin(mut self, origin: impl Into<String>) -> Self {
        self.csrf_origins.push(origin.into());
        self
    }

    /// The addresses and ranges whose `X-Forwarded-For` is believed. The default is none.
    pub fn trusted_proxies(mut self, proxies: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.trusted_proxies
            .extend(proxies.into_iter().map(Into::into));
        self
    }

    /// Copies one more header from an MCP request to the route's.
    pub fn forward_header(mut self, name: impl Into<String>) -> Self {
        self.forwarded_headers.push(name.into());
        self
    }

    /// Hides a tool from a caller wherever `shows` is false: it is in none of their lists, and a
    /// call of it is a call of an unknown tool. Clicks are not affected.
    pub fn filter_tools(
        mut self,
        shows: impl Fn(&ToolCaller, &Tool) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.filter = Some(match self.filter.take() {
            Some(earlier) => {
                Box::new(move |caller, tool| earlier(caller, tool) && shows(caller, tool))
            }
            None => Box::new(shows),
        });
        self
    }

    /// The largest MCP request. The default is 1 MiB.
    pub fn max_body_bytes(mut self, bytes: usize) -> Self {
        self.limits.max_body_bytes = bytes;
        self
    }

    /// The largest answer that a route may give an MCP call. The default is 8 MiB.
    pub fn max_result_bytes(mut self, bytes: usize) -> Self {
        self.limits.max_result_bytes = bytes;
        self
    }

    /// How long an MCP call may run, unless its tool says otherwise. The default is 30 seconds.
    pub fn call_timeout(mut self, timeout: Duration) -> Self {
        self.limits.call_timeout = timeout;
        self
    }

    /// How long checking a token may take. The default is 5 seconds.
    pub fn resolver_timeout(mut self, timeout: Duration) -> Self {
        self.limits.resolver_timeout = timeout;
        self
    }

    /// The longest silence on a running call's connection. The default is 15 seconds.
    pub fn keep_alive(mut self, interval: Duration) -> Self {
        self.limits.keep_alive = interval.max(Duration::from_millis(10));
        self
    }

    /// Tool calls by one user or agent, from pages and over MCP together. The default is 120 a minute.
    pub fn caller_limit(mut self, limit: CallLimit) -> Self {
        self.caller_limit = limit;
        self
    }

    /// Tool calls by the guests at one address. The default is 60 a minute.
    pub fn address_limit(mut self, limit: CallLimit) -> Self {
        self.address_limit = limit;
        self
    }

    /// MCP requests of any kind, by caller if a token was accepted and else by address. The
    /// default is 600 a minute.
    pub fn request_limit(mut self, limit: CallLimit) -> Self {
        self.request_limit = limit;
        self
    }

    /// Counts budgets in a store that several nodes share, not in memory.
    pub fn budget_store(mut self, store: impl BudgetStore) -> Self {
        self.budget_store = Some(Arc::new(store));
        self
    }

    /// The headers that let pages use WebMCP.
    pub fn webmcp(mut self, webmcp: WebMcpConfig) -> Self {
        self.webmcp = webmcp;
        self
    }

    /// Puts a layer on the routes that programs call (`/mcp`, discovery, tokens), which the app's
    /// own layers do not wrap.
    pub fn layer<L>(mut self, layer: L) -> Self
    where
        L: Layer<Route> + Clone + Send + Sync + 'static,
        L::Service: Service<
                Request,
                Response: IntoResponse + 'static,
                Error: Into<Infallible> + 'static,
                Future: Send + 'static,
            > + Clone
            + Send
            + Sync
            + 'static,
    {
        self.layers
            .push(Box::new(move |routes| routes.layer(layer.clone())));
        self
    }
}
