//! Server-drawn pages around a notes page that Leptos draws in the browser.

use std::sync::Arc;

use askama::Template;
use axum::response::Response;
use suprnova_agents::async_trait;

use super::plain;
use crate::error::Result;
use crate::web::{Frontend, Kit, Page, Shell, View};

/// The Leptos front end.
pub fn frontend() -> Frontend {
    Frontend(Arc::new(Leptos))
}

struct Leptos;

#[derive(Template)]
#[template(path = "wasm/notes.html")]
struct Mount<'a> {
    shell: &'a Shell,
    page_json: String,
}

#[async_trait]
impl Kit for Leptos {
    async fn render(&self, view: &View, page: Page) -> Result<Response> {
        let head = match page {
            // Only the list: the Rust front end registers these tools itself.
            Page::Notes(_) => view.tools.element().await?,
            _ => view.tools.head().await?,
        };
        plain::render(view, page, &head, |shell, page| {
            let page_json = serde_json::to_string(page).map_err(askama::Error::custom)?;
            Mount { shell, page_json }.render()
        })
        .await
    }
}
