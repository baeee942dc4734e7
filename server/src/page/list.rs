//! One page's list, for its viewer.

use std::sync::{Arc, PoisonError};

use axum::extract::MatchedPath;
use axum::http::request::Parts;
use serde_json::{Value, json};

use super::offers::offer;
use crate::public_url::PublicUrl;
use crate::refusal::Refusal;
use crate::tool::{Runtime, Tool, Visit};

/// Every tool that this page offers to anyone.
pub(super) fn offered(visit: &Visit, parts: &Parts) -> Result<Vec<Arc<Tool>>, Refusal> {
    let offers = &visit.runtime.offers;
    let own = parts
        .extensions
        .get::<MatchedPath>()
        .and_then(|path| offers.by_path.get(path.as_str()));
    let mut tools = own.unwrap_or(&offers.shared).clone();
    let added = visit
        .added_tools
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    added
        .iter()
        .try_for_each(|tool| offer(&mut tools, tool))
        .map_err(Refusal::miswired)?;
    Ok(tools)
}

/// The list as JSON that is safe inside a `<script>` element.
pub(super) async fn list_json(visit: &Visit, parts: &Parts) -> Result<String, Refusal> {
    let runtime = &visit.runtime;
    let mut tools = offered(visit, parts)?;
    // A list that is the same for everyone reads no viewer, so the page stays cacheable.
    if tools
        .iter()
        .any(|tool| !tool.definition.callers.public || runtime.filter.is_some())
    {
        visit.depends_on_viewer.set();
        let viewer = visit.current_viewer(&mut parts.clone()).await?;
        let caller = visit.browser_caller(viewer, parts);
        tools
            .retain(|tool| tool.definition.admits(&caller).is_ok() && runtime.shows(&caller, tool));
    }
    let entries: Vec<&str> = tools
        .iter()
        .map(|tool| {
            tool.page_entry
                .get_or_init(|| entry(tool, runtime))
                .as_str()
        })
        .collect();
    Ok(format!("[{}]", entries.join(",")))
}

fn entry(tool: &Tool, runtime: &Runtime) -> String {
    let url = &runtime.site.url;
    let mut entry = describe(tool, url);
    // One route may begin with the prefix by chance. Only an app that nests them all serves it itself.
    let mut offerable = runtime
        .tools
        .iter()
        .filter(|other| other.page_fault().is_none());
    if !url.prefix().is_empty() && offerable.any(|other| url.public_path(&other.path) != other.path)
    {
        entry["path"] = format!("{}{}", url.prefix(), tool.path).into();
    }
    entry.to_string().replace('<', "\\u003c")
}

/// A tool as the browser runtime reads it.
pub(crate) fn describe(tool: &Tool, url: &PublicUrl) -> Value {
    let definition = tool.definition;
    let mut entry = json!({
        "name": definition.name,
        "description": definition.description,
        "inputSchema": tool.input_schema(),
        "annotations": {
            "readOnlyHint": tool.is_read_only(),
            "consequentialHint": tool.is_destructive(),
            "untrustedContentHint": definition.annotations.untrusted_content == Some(true),
            "debugging": definition.annotations.debugging == Some(true),
        },
        "method": tool.method.as_str(),
        "path": url.public_path(&tool.path),
    });
    let optional = [
        ("title", definition.title.map(Into::into)),
        ("confirm", definition.confirm.map(Into::into)),
        ("outputSchema", tool.output_schema()),
    ];
    for (key, value) in optional {
        if let Some(value) = value {
            entry[key] = value;
        }
    }
    entry
}
