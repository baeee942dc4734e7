//! Binds each marked handler to its one route, and checks the result.

use std::any::TypeId;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use axum::http::Method;
use suprnova_webmcp_schema::path_parameters;

use super::{MarkedHandler, Tool, ToolDefinition};
use crate::boot_error::BootError;
use crate::scope::{Scope, declared_scopes};

const NAME_BUDGET: usize = 30;
const DESCRIPTION_BUDGET: usize = 500;

/// A handler on a route, whether or not it is a tool.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub(crate) handler: TypeId,
    pub(crate) method: Method,
    pub(crate) path: String,
    pub(crate) route_name: Option<String>,
}

/// The app's routed tools, ordered by name.
pub(crate) struct Registry {
    tools: BTreeMap<&'static str, Arc<Tool>>,
}

impl Registry {
    pub(crate) fn new(bindings: &[Binding], faults: &mut BootError) -> Self {
        let mut routes: HashMap<TypeId, Vec<&Binding>> = HashMap::new();
        for binding in bindings {
            routes.entry(binding.handler).or_default().push(binding);
        }
        let scopes: HashSet<Scope> = inventory::iter::<Scope>().copied().collect();
        check_scopes(&scopes, faults);

        let mut tools = BTreeMap::new();
        for definition in Self::marked() {
            let Some(routes) = routes.get(&(definition.handler)()) else {
                // A Live tool is left out with its component, which has its own warning.
                if !definition.is_live {
                    warn_unrouted(definition);
                }
                continue;
            };
            let Some(route) = faults.check(choose_route(definition, routes)) else {
                continue;
            };
            let tool = Tool::new(definition, route.method.clone(), route.path.clone());
            check_tool(&tool, &scopes, faults);
            warn_about_budgets(&tool);
            if let Some(other) = tools.insert(definition.name, Arc::new(tool)) {
                faults.push(format!(
                    "Two tools are named `{}`: {} and {}. Rename one.",
                    definition.name, other.definition.handler_path, definition.handler_path
                ));
            }
        }
        Self { tools }
    }

    /// Every `#[tool]` in the program, routed or not.
    pub(crate) fn marked() -> impl Iterator<Item = &'static ToolDefinition> {
        inventory::iter::<MarkedHandler>().map(|marked| marked.0)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Arc<Tool>> {
        self.tools.get(name)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Arc<Tool>> {
        self.tools.values()
    }

    /// The tool that a page names, or why no page can offer it.
    pub(crate) fn for_page(&self, name: &str) -> Result<&Arc<Tool>, String> {
        let tool = self.get(name).ok_or_else(|| {
            format!("A page offers {name:?}, which is not a routed #[tool]. Correct the name, or route its handler.")
        })?;
        tool.page_fault().map_or(Ok(tool), Err)
    }
}

fn choose_route<'a>(
    definition: &ToolDefinition,
    routes: &[&'a Binding],
) -> Result<&'a Binding, String> {
    let is_named =
        |route: &Binding, name| route.route_name.as_deref() == Some(name) || route.path == name;
    let mut wanted = routes
        .iter()
        .filter(|route| definition.route.is_none_or(|name| is_named(route, name)));
    match wanted.next() {
        // Several methods on one path are one route, and the first serves the tool.
        Some(first) if wanted.all(|other| other.path == first.path) => Ok(first),
        _ => {
            let all: Vec<_> = routes
                .iter()
                .map(|route| format!("{} {}", route.method, route.path))
                .collect();
            Err(format!(
                "The handler of `{}` serves {}, and its `route` does not pick one. \
                 Write `.name(\"x\")` on one route and `route = \"x\"` in #[tool], or give the route's path there.",
                definition.name,
                all.join(" and "),
            ))
        }
    }
}

fn check_scopes(all: &HashSet<Scope>, faults: &mut BootError) {
    let kept = declared_scopes();
    for scope in all.iter().filter(|scope| !kept.contains(scope)) {
        faults.push(format!(
            "The scope `{scope}` is declared twice, with different descriptions. Remove one."
        ));
    }
}

fn check_tool(tool: &Tool, scopes: &HashSet<Scope>, faults: &mut BootError) {
    let (name, path) = (tool.name(), tool.path());
    for scope in tool.scopes().iter().filter(|scope| !scopes.contains(scope)) {
        faults.push(format!(
            "`{name}` needs the scope `{scope}`, which is not declared. Add it to `tool_scopes!`."
        ));
    }
    for parameter in path_parameters(path) {
        if !tool.input_fields().any(|(field, _)| field == parameter) {
            faults.push(format!(
                "`{name}` is served at {path}, but its input has no field `{parameter}` to fill the path from. \
                 Add that field to its #[tool_input] struct or, if it has none, write `Path({parameter}): Path<u64>` as its last argument."
            ));
        }
    }
    let method = tool.method();
    match (tool.definition.reads_query, tool.takes_query()) {
        (Some(true), false) => faults.push(format!(
            "`{name}` takes its input as `Query`, but on {method} a tool's input is the body. Write `Json`, or serve it on GET."
        )),
        (Some(false), true) => faults.push(format!(
            "`{name}` takes its input from the body, but on {method} a tool's input is the query. Write `Query`, or serve it on POST."
        )),
        _ => {}
    }
    for problem in (tool.definition.input_problems)() {
        faults.push(format!("The input of `{name}`: {problem}."));
    }
}

fn warn_unrouted(definition: &ToolDefinition) {
    tracing::warn!(
        "`{}` is left out, because no route serves {}. Route it with suprnova_agents::routing before `.agents(..)`. \
         `Handler::layer`, `nest_service` and axum's own routers hide a handler: write `nest` for `nest_service`, \
         and name the route of the others with `Router::tool_at`.",
        definition.name,
        definition.handler_path,
    );
}

fn warn_about_budgets(tool: &Tool) {
    let name = tool.name();
    let texts = [
        ("name", name, NAME_BUDGET),
        (
            "description",
            tool.definition.description,
            DESCRIPTION_BUDGET,
        ),
    ];
    for (key, text, budget) in texts {
        if text.chars().count() > budget {
            tracing::warn!("The {key} of `{name}` is longer than {budget} characters. Shorten it.");
        }
    }
    for (field, _) in tool
        .input_fields()
        .filter(|(_, schema)| schema.get("description").is_none())
    {
        tracing::warn!(
            "The field `{field}` of `{name}` has no description. Give it a doc comment."
        );
    }
}
