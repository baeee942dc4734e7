//! Server-drawn pages with htmx, and no bundler.

use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use suprnova_agents::async_trait;

use super::plain;
use crate::error::Result;
use crate::notes::{Change, StoredNote};
use crate::web::{Flash, Frontend, Kit, NotesPage, Page, Shell, View};

/// The htmx front end.
pub fn frontend() -> Frontend {
    Frontend(Arc::new(Htmx))
}

struct Htmx;

#[derive(Template)]
enum Part<'a> {
    #[template(path = "html/notes.html")]
    Notes {
        base: &'a str,
        runtime: &'a str,
        shell: &'a Shell,
        page: &'a NotesPage,
    },
    #[template(path = "html/note.html")]
    Note {
        base: &'a str,
        stored: &'a StoredNote,
    },
    #[template(path = "html/errors.html")]
    Errors {
        errors: &'a BTreeMap<String, String>,
    },
}

#[async_trait]
impl Kit for Htmx {
    async fn render(&self, view: &View, page: Page) -> Result<Response> {
        // The list of tools, and the script that registers them and the marked forms.
        let head = view.tools.head().await?;
        plain::render(view, page, &head, |shell, page| {
            let (base, runtime) = (&shell.base, &view.tools.api_url());
            Part::Notes {
                base,
                runtime,
                shell,
                page,
            }
            .render()
        })
        .await
    }

    async fn changed(&self, view: &View, change: Change) -> Result<Response> {
        if !view.headers.contains_key("hx-request") {
            return Ok(view.redirect("/notes"));
        }
        let base = view.settings().base();
        let fragment = match &change {
            Change::Created(stored) | Change::Updated(stored) => {
                Part::Note { base, stored }.render()?
            }
            Change::Deleted(_) => String::new(),
        };
        Ok(Html(fragment).into_response())
    }

    async fn refused(&self, view: &View, errors: BTreeMap<String, String>) -> Result<Response> {
        if !view.headers.contains_key("hx-request") {
            return view.send_back(Flash::errors(errors)).await;
        }
        let fragment = Part::Errors { errors: &errors }.render()?;
        Ok((StatusCode::UNPROCESSABLE_ENTITY, Html(fragment)).into_response())
    }
}
