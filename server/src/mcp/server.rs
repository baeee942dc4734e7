//! One endpoint, ready to serve.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::Endpoint;
use super::catalog::Catalog;
use super::http::Origins;
use super::message::{Line, Reply, Revision};
use crate::body::Unread;
use crate::boot_error::BootError;
use crate::budget::Budget;
use crate::dispatch::Forwarding;
use crate::mounts::AgentHook;
use crate::refusal::Refusal;
use crate::resolvers::{CallerResolver, ResolveContext, Resolvers};
use crate::tool::Runtime;

const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) max_body_bytes: usize,
    pub(crate) max_result_bytes: usize,
    pub(crate) call_timeout: Duration,
    pub(crate) resolver_timeout: Duration,
    pub(crate) keep_alive: Duration,
}

/// What all of an app's endpoints have in common.
pub(crate) struct Shared {
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) limits: Limits,
    pub(crate) origins: Origins,
    pub(crate) forwarding: Forwarding,
    pub(crate) request_budget: Budget,
    pub(crate) resolvers: Vec<Arc<dyn CallerResolver>>,
    pub(crate) after_unclaimed_call: Option<AgentHook>,
    /// The tools that some endpoint lists by name.
    pub(crate) reserved_tools: Vec<String>,
}

pub(crate) struct Server {
    pub(crate) settings: Endpoint,
    pub(crate) shared: Arc<Shared>,
    pub(crate) catalog: Catalog,
    /// The app with all of its layers, which `finish` sets.
    pub(crate) app: axum::Router,
    pub(super) resource: String,
    pub(super) issuers: Vec<String>,
    pub(super) resolvers: Resolvers,
    pub(super) info: Value,
    /// The members that end every result on 2026-07-28.
    modern_ending: String,
}

impl Server {
    pub(crate) fn new(settings: Endpoint, shared: Arc<Shared>, faults: &mut BootError) -> Self {
        let site = &shared.runtime.site;
        let resource = site.url.join(&settings.path);
        if !settings
            .path
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "/-._~".contains(c))
            || settings.path == "/"
        {
            faults.push(format!(
                "{:?} cannot be an endpoint's path. Write one such as \"/mcp\".",
                settings.path
            ));
        }
        let list: Vec<_> = shared
            .resolvers
            .iter()
            .chain(&settings.resolvers)
            .cloned()
            .collect();
        let mut issuers = Vec::new();
        for resolver in &list {
            faults.check(resolver.check(&ResolveContext {
                resource: &resource,
                site,
            }));
            issuers.extend(resolver.authorization_servers());
        }
        issuers.extend(settings.authorization_servers.iter().cloned());
        let mut seen = std::collections::HashSet::new();
        issuers.retain(|issuer| seen.insert(issuer.clone()));
        if !issuers.is_empty() && !site.url.is_configured() && !site.environment.is_development() {
            faults.push("Clients check a token's resource against APP_URL, which is unset. Set it to the app's public address.");
        }

        let default_info = (site.name.clone(), env!("CARGO_PKG_VERSION").to_owned());
        let (name, version) = settings.server_info.clone().unwrap_or(default_info);
        let info = json!({ "name": name, "version": version });
        Self {
            catalog: Catalog::new(
                &settings,
                &shared.runtime.tools,
                &shared.reserved_tools,
                faults,
            ),
            resolvers: Resolvers {
                list,
                timeout: shared.limits.resolver_timeout,
            },
            modern_ending: format!(
                r#","resultType":"complete","_meta":{{"{SERVER_INFO}":{info}}}"#
            ),
            app: axum::Router::new(),
            settings,
            shared,
            resource,
            issuers,
            info,
        }
    }

    pub(super) fn runtime(&self) -> &Arc<Runtime> {
        &self.shared.runtime
    }

    /// Starts a result whose members will take about `room` bytes.
    pub(super) fn begin_result(&self, id: &str, room: usize) -> Line {
        let mut result = Reply::open(Some(id), room + self.modern_ending.len());
        result.push(r#""result":{"#);
        result
    }

    pub(super) fn end_result(&self, mut result: Line, revision: Revision) -> Reply {
        result
            .push(if revision.is_modern() {
                &self.modern_ending
            } else {
                ""
            })
            .push("}}");
        Reply::ok(result)
    }

    /// The same for a result off the hot path, which may bring a `resultType` and `_meta` of its own.
    pub(super) fn result(&self, id: &str, mut result: Value, revision: Revision) -> Reply {
        if revision.is_modern() {
            result["_meta"][SERVER_INFO] = self.info.clone();
            if result["resultType"].is_null() {
                result["resultType"] = "complete".into();
            }
        }
        let mut json = Reply::open(Some(id), 0);
        json.push(&format!(r#""result":{result}}}"#));
        Reply::ok(json)
    }
}

impl Limits {
    pub(super) fn refusal(&self, unread: Unread) -> Refusal {
        unread.refusal(format_args!(
            "{} bytes (max_body_bytes)",
            self.max_body_bytes
        ))
    }
}
