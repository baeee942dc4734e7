//! The list of tools, as a guest or the given token sees it.

use std::collections::HashSet;

use serde_json::Value;

use super::http::send;
use super::report::count;
use super::schemas::{self, Severity};
use super::{Endpoint, Fault, Report};

const MAX_PAGES: usize = 20;

pub(super) async fn check(
    endpoint: &Endpoint,
    token: Option<&str>,
    report: &mut Report,
) -> Result<(), Fault> {
    let mut names = HashSet::new();
    let mut cursor = None;
    let mut all_portable = true;
    for _ in 0..MAX_PAGES {
        let answer = send(endpoint.list_tools(cursor.as_deref(), token)).await?;
        if answer.status == 401 {
            if token.is_some() {
                return Err(Fault::new(
                    format!("The given token was refused: {}.", answer.summary()),
                    "Pass a current token that was issued for this endpoint.",
                ));
            }
            report.note("Guests cannot list the tools. Pass --token to check their schemas.");
            return Ok(());
        }
        let message = answer.json();
        let tools = message["result"]["tools"].as_array();
        for tool in tools.ok_or_else(|| answer.unexpected("`tools/list`"))? {
            all_portable &= check_tool(tool, &mut names, report);
        }
        cursor = message["result"]["nextCursor"].as_str().map(str::to_owned);
        if cursor.is_none() {
            if all_portable {
                report.pass(format!(
                    "{} listed, with schemas that every client reads.",
                    count(names.len(), "tool")
                ));
            }
            if token.is_none() {
                report.note("That is a guest's list. Pass --token to check the other tools.");
            }
            return Ok(());
        }
    }
    Err(Fault::new(
        format!("The list of tools has not ended after {MAX_PAGES} pages."),
        "Check that no cache answers for `tools/list`.",
    ))
}

/// Returns whether the tool is free of findings.
fn check_tool(tool: &Value, names: &mut HashSet<String>, report: &mut Report) -> bool {
    let name = tool["name"].as_str().unwrap_or_default();
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    let mut findings = schemas::findings(&tool["inputSchema"]);
    let mut add = |severity, what, fix| findings.push((severity, Fault::new(what, fix)));
    if !(1..=64).contains(&name.len()) || !name.bytes().all(is_plain) {
        add(
            Severity::Fault,
            "some clients refuse its name",
            "Use 1 to 64 ASCII letters, digits and `_`.",
        );
    }
    if !names.insert(name.to_owned()) {
        add(
            Severity::Fault,
            "it is listed twice",
            "Give each tool its own name.",
        );
    }
    if tool["description"]
        .as_str()
        .is_none_or(|text| text.trim().is_empty())
    {
        add(
            Severity::Warning,
            "it has no description",
            "Say what it does, since agents choose tools by that.",
        );
    }
    let is_clean = findings.is_empty();
    for (severity, mut fault) in findings {
        fault.what = format!("Tool `{name:.128}`: {}.", fault.what);
        match severity {
            Severity::Fault => report.fault(fault),
            Severity::Warning => report.warn(fault),
        }
    }
    is_clean
}
