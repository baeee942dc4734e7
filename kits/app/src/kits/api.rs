//! An API for agents. People only sign in, give consent and read what their agents wrote.

use std::sync::Arc;

use askama::Template;
use axum::response::Response;
use suprnova_agents::async_trait;

use super::plain;
use crate::error::Result;
use crate::web::{Frontend, Kit, NotesPage, Page, View};

/// The front end with nothing to build.
pub fn frontend() -> Frontend {
    Frontend(Arc::new(Api))
}

struct Api;

#[derive(Template)]
#[template(path = "api/notes.html")]
struct List<'a> {
    page: &'a NotesPage,
}

#[async_trait]
impl Kit for Api {
    async fn render(&self, view: &View, page: Page) -> Result<Response> {
        let head = view.tools.head().await?;
        plain::render(view, page, &head, |_, page| List { page }.render()).await
    }
}
