//! The front page, and the one tool that a guest may call.

use axum::Json;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;
use suprnova_agents::{tool, tool_input, tool_output};

use crate::error::Result;
use crate::web::{HelpPage, Page, View};

const ARTICLES: [(&str, &str); 5] = [
    (
        "Write a note",
        "Sign in, open your notes, and give the note a title. An agent can also add tags.",
    ),
    (
        "Search your notes",
        "A search finds any part of a title, a body or a tag, in any letter case.",
    ),
    (
        "Use an agent in your browser",
        "A browser with WebMCP offers each page's tools to its agent. In Chrome, turn on \
         chrome://flags/#enable-webmcp-testing. The agent asks before it deletes a note.",
    ),
    (
        "Connect an MCP client",
        "Give the client this site's address followed by /mcp. It sends you here to sign in and \
         approve what it may do.",
    ),
    (
        "Cut off an agent",
        "Revoke it under Connected agents. Changing your password cuts off all of them.",
    ),
];

/// What to look for in the help.
#[tool_input]
pub(crate) struct SearchHelp {
    /// The text to find, in any letter case.
    #[validate(length(max = 200))]
    q: String,
    /// The most articles to return. The default is all.
    #[validate(range(min = 1, max = 100))]
    limit: Option<u8>,
}

/// A help article.
#[tool_output]
pub(crate) struct Article {
    /// The task that it explains.
    pub(crate) title: &'static str,
    /// Its text.
    pub(crate) body: &'static str,
}

/// The articles that match.
#[tool_output]
pub(crate) struct Articles {
    /// The articles.
    items: Vec<Article>,
}

#[tool(
    name = "search_help",
    title = "Search the help",
    description = "Search the help articles on how to use this notes app.",
    callers = [public],
    input = SearchHelp,
    output = Articles,
    annotations(read_only, destructive = false, open_world = false),
)]
pub(crate) async fn search(input: SearchHelp) -> Json<Articles> {
    let limit = input.limit.map_or(ARTICLES.len(), usize::from);
    let items = matching(&input.q).take(limit).collect();
    Json(Articles { items })
}

#[derive(Deserialize)]
pub(crate) struct Filter {
    #[serde(default)]
    q: String,
}

pub(crate) async fn index(view: View, Query(Filter { q }): Query<Filter>) -> Result<Response> {
    let page = HelpPage {
        articles: matching(&q).collect(),
        mcp_url: view.settings().url("/mcp"),
        q,
    };
    view.render(Page::Help(page)).await
}

fn matching(text: &str) -> impl Iterator<Item = Article> + use<> {
    let text = text.to_uppercase();
    let holds = move |part: &str| part.to_uppercase().contains(&text);
    ARTICLES
        .into_iter()
        .filter(move |(title, body)| holds(title) || holds(body))
        .map(|(title, body)| Article { title, body })
}
