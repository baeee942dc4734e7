//! What all components share once the app has booted, and the checks on the way there.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::component::Declared;
use super::config::LiveConfig;
use super::gate::{Gate, LiveMountRequest};
use super::headless::warn_of_undescribed;
use super::ledger::Ledger;
use crate::boot_error::BootError;
use crate::budget::Budget;
use crate::db::{Database, DatabaseError};
use crate::mounts::Mounts;
use crate::refusal::Refusal;
use crate::site::Site;
use crate::tool::{Binding, ToolDefinition};

const PRUNE_INTERVAL: Duration = Duration::from_secs(300);

/// What `AgentsConfig` holds for Live.
#[derive(Default)]
pub(crate) struct Setup {
    pub(crate) config: Option<LiveConfig>,
    pub(crate) gate: Option<Gate>,
}

pub(crate) struct Service {
    pub(super) site: Arc<Site>,
    pub(super) gate: Gate,
    pub(super) ledger: Ledger,
    pub(super) lifetime: Duration,
    pub(super) max_body_bytes: usize,
    pub(super) instance_budget: Budget,
    /// The route of each component, by name. Those of its actions are below it.
    pub(super) paths: HashMap<&'static str, String>,
}

impl Setup {
    pub(crate) fn mount(
        self,
        site: &Arc<Site>,
        bindings: &[Binding],
        max_body_bytes: usize,
        mounts: &mut Mounts,
        faults: &mut BootError,
    ) {
        let (mut paths, mut routed, mut unrouted) = (HashMap::new(), Vec::new(), Vec::new());
        for component in inventory::iter::<Declared>() {
            let mut routes = bindings
                .iter()
                .filter(|it| it.handler == component.id)
                .peekable();
            if routes.peek().is_some() {
                &mut routed
            } else {
                &mut unrouted
            }
            .push(component);
            for route in routes {
                if paths.insert(component.name, route.path.clone()).is_some() {
                    let name = component.name;
                    faults.push(format!(
                        "Two routed components are named {name}. Rename one, or route it once."
                    ));
                }
            }
        }
        // An app that uses no component needs no database, and hears nothing of a library's.
        if routed.is_empty() && self.config.is_none() && self.gate.is_none() {
            return;
        }
        for Declared { name, .. } in unrouted {
            tracing::warn!(
                "{name} is left out, with its tools. Route it with `Router::live` before `.agents(..)`."
            );
        }
        if !site.sealer.has_app_key() && !site.environment.is_development() {
            faults.push(
                "Live components seal their state under APP_KEY, which is unset. \
                 Set it to the output of `openssl rand -base64 32`.",
            );
        }
        let (config, gate) = (
            self.config.unwrap_or_default(),
            self.gate.unwrap_or_default(),
        );
        check_gate(&gate, &routed, faults);
        let lifetime = faults.check(config.lifetime());
        let database = config
            .database
            .map_or_else(|| Database::from_environment(&site.environment), Ok);
        let (Some(lifetime), Some(database)) = (lifetime, faults.check(database)) else {
            return;
        };
        let service = Arc::new(Service {
            instance_budget: site.budget("live", config.instance_limit),
            ledger: Ledger::new(database),
            site: Arc::clone(site),
            gate,
            lifetime,
            max_body_bytes,
            paths,
        });
        mounts.tasks.push(Box::pin(Arc::clone(&service).maintain()));
        mounts.services.insert(service);
    }
}

fn check_gate(gate: &Gate, components: &[&Declared], faults: &mut BootError) {
    let mut defined = gate.subjects();
    for component in components {
        let actions = (component.actions)();
        let tools = actions.iter().filter_map(|action| action.tool);
        let headless: Vec<&ToolDefinition> = tools.filter(|tool| tool.surfaces.mcp).collect();
        headless.iter().copied().for_each(warn_of_undescribed);

        let mount = (
            "mount",
            TypeId::of::<LiveMountRequest>(),
            "a `LiveMountRequest`",
        );
        let authorized = actions.iter().filter(|action| action.authorizes);
        let asked = authorized.map(|action| (action.name, component.id, "the component"));
        for (what, subject, words) in asked.chain((!headless.is_empty()).then_some(mount)) {
            let ability = Gate::ability(component.name, what);
            match defined.remove(ability.as_str()) {
                Some(taken) if taken == subject => {}
                Some(_) => faults.push(format!(
                    "The policy of `{ability}` takes the wrong type. Make it take {words}."
                )),
                None => tracing::warn!(
                    "`{ability}` has no policy, so it is refused. Define one on `AgentsConfig::gate`."
                ),
            }
        }
    }
    // Such a policy looks like a protection, and is none.
    for ability in defined.keys() {
        faults.push(format!(
            "Nothing asks the Gate for `{ability}`. Correct the name, route its component, \
             or mark its action `#[action(authorize = \"current\")]`."
        ));
    }
}

impl Service {
    pub(super) fn unrouted() -> Refusal {
        Refusal::miswired(
            "This component is not routed. Add `.live::<Component>()` before `.agents(..)`.",
        )
    }

    /// Deletes the rows of lapsed components, and counts them.
    pub(crate) async fn prune(&self) -> Result<u64, DatabaseError> {
        self.ledger.migrate().await?;
        self.ledger.prune(self.site.clock.now_ms()).await
    }

    async fn maintain(self: Arc<Self>) {
        loop {
            if let Err(error) = self.prune().await {
                tracing::error!(%error, "the Live ledger could not be pruned");
            }
            tokio::time::sleep(PRUNE_INTERVAL).await;
        }
    }
}
