//! What the app exposes, in a stable form to commit and compare.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::routing::App;
use crate::tool::Tool;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest<T = Exposure> {
    version: u32,
    pub(super) tools: BTreeMap<String, T>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Exposure {
    pub(super) route: String,
    pub(super) callers: Vec<&'static str>,
    pub(super) scopes: Vec<&'static str>,
    pub(super) surfaces: Vec<&'static str>,
    /// Each endpoint's path, and the name that the tool has there.
    pub(super) endpoints: BTreeMap<String, String>,
    /// The routes that offer it; `*` is every page.
    pages: Vec<String>,
    inputs: Vec<&'static str>,
    read_only: bool,
    confirms: bool,
    /// Who can make this tool write without any user's consent.
    pub(super) open_write: Option<&'static str>,
}

impl Manifest {
    pub(super) fn of(app: &App) -> Self {
        let tools = app
            .runtime()
            .tools
            .iter()
            .map(|tool| (tool.name().to_owned(), Exposure::of(tool, app)));
        Self {
            version: VERSION,
            tools: tools.collect(),
        }
    }

    /// A line for each way in which `recorded` is not what the app exposes now.
    pub(super) fn differences(&self, recorded: &Manifest<Value>) -> Vec<String> {
        if recorded.version != VERSION {
            return vec![format!(
                "its version is {}, and this program reads version {VERSION}",
                recorded.version
            )];
        }
        let gone = recorded
            .tools
            .keys()
            .filter(|name| !self.tools.contains_key(*name));
        let mut lines: Vec<_> = gone
            .map(|name| format!("{name:?} is no longer served"))
            .collect();
        for (name, exposure) in &self.tools {
            let before = recorded.tools.get(name).unwrap_or(&Value::Null);
            if let Some(who) = exposure
                .open_write
                .filter(|who| before["openWrite"] != *who)
            {
                lines.push(format!(
                    "`{name}` writes and is open to {who}, which the file does not record; \
                     mark it `read_only`, give it a scope, or record that this is meant"
                ));
            }
            if before.is_null() {
                lines.push(format!("`{name}` is new"));
                continue;
            }
            let now = json!(exposure);
            let changed = now
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(key, value)| before[key] != **value);
            lines.extend(
                changed.map(|(key, value)| {
                    format!("`{name}`: {key} was {} and is {value}", before[key])
                }),
            );
        }
        lines
    }
}

impl Exposure {
    fn of(tool: &Arc<Tool>, app: &App) -> Self {
        let (definition, offers) = (tool.definition, &app.runtime().offers);
        let callers = definition.callers;
        let named = |flags: &[(&'static str, bool)]| {
            flags
                .iter()
                .filter(|(_, set)| *set)
                .map(|(name, _)| *name)
                .collect()
        };
        let is_in = |list: &[Arc<Tool>]| list.iter().any(|other| Arc::ptr_eq(other, tool));
        let endpoints = app.servers().iter().filter_map(|server| {
            let listed = server
                .catalog
                .iter()
                .find(|listed| Arc::ptr_eq(&listed.tool, tool))?;
            Some((server.settings.path.clone(), listed.name.clone()))
        });
        let pages = match is_in(&offers.shared) {
            true => vec!["*".to_owned()],
            false => sorted(
                offers
                    .by_path
                    .iter()
                    .filter(|(_, list)| is_in(list))
                    .map(|(path, _)| path.clone()),
            ),
        };
        let open_to = match callers {
            _ if callers.public => Some("guests"),
            _ if callers.agent && definition.scopes.is_empty() => Some("any agent"),
            _ => None,
        };
        Self {
            route: format!("{} {}", tool.method(), tool.path()),
            callers: named(&[
                ("public", callers.public),
                ("user", callers.user),
                ("agent", callers.agent),
            ]),
            scopes: sorted(tool.scopes().iter().map(|scope| scope.name())),
            surfaces: named(&[
                ("mcp", definition.surfaces.mcp),
                ("page", definition.surfaces.page),
            ]),
            endpoints: endpoints.collect(),
            pages,
            inputs: sorted(tool.input_fields().map(|(name, _)| name.as_str())),
            read_only: tool.is_read_only(),
            confirms: definition.confirm.is_some(),
            open_write: open_to.filter(|_| {
                definition
                    .annotations
                    .read_only
                    .map_or(!tool.method().is_safe(), |reads| !reads)
            }),
        }
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items
}
