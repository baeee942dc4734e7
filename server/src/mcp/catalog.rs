//! An endpoint's tools, and their lists, which are written once.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use axum::http::Uri;
use serde_json::{Map, Value, json};
use suprnova_webmcp_schema::path_parameters;

use super::Endpoint;
use super::message::{HeaderArgument, Revision};
use super::series::Series;
use crate::boot_error::BootError;
use crate::tool::{Registry, Tool};

pub(crate) struct Listed {
    pub(crate) name: String,
    pub(crate) tool: Arc<Tool>,
    pub(crate) header_arguments: Vec<HeaderArgument>,
    /// The route's address, where no argument is part of it.
    pub(super) fixed_target: Option<Uri>,
    pub(super) success_series: Series,
}

pub(crate) struct Catalog {
    listed: Vec<Arc<Listed>>,
    by_name: HashMap<String, usize>,
    states_security: bool,
    /// For each revision, from when a client of it first asks.
    lists: [OnceLock<List>; Revision::NEWEST_FIRST.len()],
}

struct List {
    entries: Vec<String>,
    whole: Bytes,
}

impl Catalog {
    /// `reserved` are the tools that endpoints list by name.
    pub(super) fn new(
        endpoint: &Endpoint,
        tools: &Registry,
        reserved: &[String],
        faults: &mut BootError,
    ) -> Self {
        let path = &endpoint.path;
        for name in endpoint.tools.iter().flatten() {
            if !tools
                .get(name)
                .is_some_and(|tool| tool.definition.surfaces.mcp)
            {
                faults.push(format!("{path} lists {name:?}, which is not a routed #[tool] with the `mcp` surface. Correct the name."));
            }
        }
        let is_served = |tool: &&Arc<Tool>| {
            let is_in = |names: &[String]| names.iter().any(|name| name == tool.name());
            tool.definition.surfaces.mcp
                && endpoint
                    .tools
                    .as_deref()
                    .map_or_else(|| !is_in(reserved), is_in)
        };
        let mut listed: Vec<Listed> = tools.iter().filter(is_served).map(list).collect();
        for (from, to) in &endpoint.renames {
            faults.check(rename(&mut listed, from, to).map_err(|fault| format!("{path}: {fault}")));
        }
        listed.sort_by(|a, b| a.name.cmp(&b.name));
        for pair in listed
            .windows(2)
            .filter(|pair| pair[0].name == pair[1].name)
        {
            faults.push(format!(
                "{path} serves two tools as `{}`. Give `rename_tool` another name.",
                pair[0].name
            ));
        }
        Self {
            by_name: listed
                .iter()
                .enumerate()
                .map(|(index, entry)| (entry.name.clone(), index))
                .collect(),
            listed: listed.into_iter().map(Arc::new).collect(),
            states_security: endpoint.challenges_in_result,
            lists: Default::default(),
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Arc<Listed>> {
        self.by_name.get(name).map(|&index| &self.listed[index])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Listed>> {
        self.listed.iter()
    }

    /// The entries of the tools that `keep` keeps, or of all, joined by commas.
    pub(super) fn entries(
        &self,
        revision: Revision,
        keep: Option<impl Fn(&Tool) -> bool>,
    ) -> Bytes {
        let list = self.lists[revision as usize].get_or_init(|| {
            let entries: Vec<_> = self
                .iter()
                .map(|listed| self.entry(listed, revision).to_string())
                .collect();
            List {
                whole: entries.join(",").into(),
                entries,
            }
        });
        let Some(keep) = keep else {
            return list.whole.clone();
        };
        let kept = self
            .iter()
            .zip(&list.entries)
            .filter(|(listed, _)| keep(&listed.tool));
        let kept: Vec<&str> = kept.map(|(_, entry)| entry.as_str()).collect();
        if kept.len() == list.entries.len() {
            list.whole.clone()
        } else {
            kept.join(",").into()
        }
    }

    fn entry(&self, Listed { name, tool, .. }: &Listed, revision: Revision) -> Value {
        let definition = tool.definition;
        let mut entry = json!({ "name": name, "description": definition.description, "inputSchema": tool.input_schema() });
        if let Some(title) = definition.title.filter(|_| revision.has_titles_and_links()) {
            entry["title"] = title.into();
        }
        if let Some(schema) = tool
            .output_schema()
            .filter(|schema| revision.structures(schema["type"] == "object"))
        {
            entry["outputSchema"] = schema;
        }
        let hints = [
            ("readOnlyHint", definition.annotations.read_only),
            ("destructiveHint", definition.annotations.destructive),
            ("idempotentHint", definition.annotations.idempotent),
            ("openWorldHint", definition.annotations.open_world),
        ];
        let hints: Map<_, _> = hints
            .into_iter()
            .filter_map(|(hint, value)| Some((hint.into(), value?.into())))
            .collect();
        if !hints.is_empty() {
            entry["annotations"] = hints.into();
        }
        if self.states_security {
            let scopes: Vec<_> = tool.scopes().iter().map(|scope| scope.name()).collect();
            let scheme = match definition.callers.public {
                true => json!({ "type": "noauth" }),
                false => json!({ "type": "oauth2", "scopes": scopes }),
            };
            entry["securitySchemes"] = json!([scheme]);
            entry["_meta"] = json!({ "securitySchemes": [scheme] });
        }
        entry
    }
}

fn list(tool: &Arc<Tool>) -> Listed {
    let name = tool.name().to_owned();
    let header_arguments = (tool.definition.input)()
        .map(HeaderArgument::all_in)
        .unwrap_or_default();
    Listed {
        name,
        tool: Arc::clone(tool),
        header_arguments,
        fixed_target: (path_parameters(&tool.path).next().is_none() && !tool.takes_query())
            .then(|| tool.path.parse().ok())
            .flatten(),
        success_series: Series::new(tool.name(), "ok"),
    }
}

fn rename(listed: &mut [Listed], from: &str, to: &str) -> Result<(), String> {
    if !(1..=64).contains(&to.len())
        || !to
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
    {
        return Err(format!(
            "{to:?} is not a tool's name. Write 1 to 64 ASCII letters, digits, `_`, `.` and `-`."
        ));
    }
    let entry = listed.iter_mut().find(|entry| entry.tool.name() == from);
    let entry = entry.ok_or_else(|| {
        format!(
            "`rename_tool` names {from:?}, which this endpoint does not serve. Correct the name."
        )
    })?;
    entry.name = to.to_owned();
    Ok(())
}
