//! React, Vue and Svelte: the server's half of the Inertia protocol, version 3.

use std::sync::Arc;

use askama::Template;
use axum::Json;
use axum::http::{Method, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde::Serialize;
use serde_json::{Value, json};
use suprnova_agents::{Router, async_trait};

use super::consent::{self, ConsentPage, ConsentPages};
use crate::error::{AppError, Result};
use crate::state::AppState;
use crate::web::{Frontend, Kit, Page, Shell, View};

const ENTRY: &str = "src/main.ts";

/// The front end that Vite builds into `BUILD_DIR`.
pub fn frontend() -> Frontend {
    Frontend(Arc::new(Inertia))
}

struct Inertia;

#[async_trait]
impl Kit for Inertia {
    async fn render(&self, view: &View, page: Page) -> Result<Response> {
        let component = match page {
            Page::Help(_) => "Help",
            Page::Credentials(_) => "Credentials",
            Page::Notes(_) => "Notes",
            Page::Account {} => "Account",
            Page::Message(_) => "Message",
        };
        visit(view, component, page.title(), &page).await
    }

    fn routes(&self) -> Router<AppState> {
        consent::routes::<Self>()
    }

    fn has_consent_pages(&self) -> bool {
        true
    }
}

#[async_trait]
impl ConsentPages for Inertia {
    async fn draw(view: &View, page: ConsentPage) -> Result<Response> {
        let component = match page {
            ConsentPage::Approve { .. } => "Approve",
            ConsentPage::Claim { .. } => "Claim",
            ConsentPage::Connected { .. } => "Connected",
        };
        visit(view, component, page.title(), &page).await
    }
}

#[derive(Serialize)]
struct Props<'a, T> {
    #[serde(flatten)]
    shell: &'a Shell,
    #[serde(flatten)]
    page: T,
}

#[derive(Template)]
#[template(path = "inertia/root.html")]
struct Root<'a> {
    shell: &'a Shell,
    script: &'a str,
    page_json: String,
}

async fn visit(
    view: &View,
    component: &str,
    title: &str,
    page: impl Serialize,
) -> Result<Response> {
    // The entry's file name holds a hash of the build, so it serves as the asset version.
    let script = entry_script(view).await?;
    let by_script = view.is_inertia();
    if by_script && view.method == Method::GET && view.header("x-inertia-version") != Some(&script)
    {
        let reload = [
            ("x-inertia-location", view.address()),
            ("x-inertia-version", script),
        ];
        return Ok((StatusCode::CONFLICT, reload).into_response());
    }

    let shell = &view.shell(title).await?;
    let mut object = json!({
        "component": component,
        "props": Props { shell, page },
        "url": view.address(),
        "version": script,
        // After signing out, the Back button shows nothing of the account.
        "encryptHistory": shell.user.is_some(),
        "clearHistory": shell.user.is_none(),
    });
    let vary = [(header::VARY, "x-inertia")];
    if by_script {
        // The library adds `agentTools` to an answer with this header.
        return Ok((vary, [("x-inertia", "true")], Json(object)).into_response());
    }
    view.tools.merge_into(&mut object).await?;
    let root = Root {
        shell,
        script: &script,
        page_json: object.to_string().replace('<', "\\u003c"),
    };
    Ok((vary, Html(root.render()?)).into_response())
}

/// Read on each visit, so that a new build needs no restart.
async fn entry_script(view: &View) -> Result<String> {
    if let Some(vite) = view.settings().vite_origin() {
        return Ok(format!("{vite}/{ENTRY}"));
    }
    let path = view.settings().build_dir.join("manifest.json");
    let manifest = tokio::fs::read(&path).await.unwrap_or_default();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap_or_default();
    let file = manifest[ENTRY]["file"]
        .as_str()
        .ok_or_else(|| AppError::internal(format!("{path:?} is missing: run `npm run build`")))?;
    Ok(view.path(&format!("/build/{file}")))
}
