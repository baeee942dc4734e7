//! The seam between the backend and a front end.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::response::Response;
use suprnova_agents::{AgentsConfig, Router, async_trait};

use super::{Flash, Page, View};
use crate::error::Result;
use crate::notes::Change;
use crate::state::AppState;

/// One of the front ends in [`kits`](crate::kits).
pub struct Frontend(pub(crate) Arc<dyn Kit>);

/// A front end. Only `render` is required; the defaults suit plain forms and Inertia.
#[async_trait]
pub(crate) trait Kit: Send + Sync {
    /// Draws a page.
    async fn render(&self, view: &View, page: Page) -> Result<Response>;

    /// Answers a form that wrote a note.
    async fn changed(&self, view: &View, change: Change) -> Result<Response> {
        Ok(match change {
            // The list that the form came from may be a search that hides the new note.
            Change::Created(_) => view.redirect("/notes"),
            Change::Updated(_) | Change::Deleted(_) => view.back(),
        })
    }

    /// Answers a form that was refused, given a message for each field.
    async fn refused(&self, view: &View, errors: BTreeMap<String, String>) -> Result<Response> {
        view.send_back(Flash::errors(errors)).await
    }

    /// Routes of the kit's own.
    fn routes(&self) -> Router<AppState> {
        Router::new()
    }

    /// Whether `routes` serves the approval, claim and connected-agents pages.
    fn has_consent_pages(&self) -> bool {
        false
    }

    /// Settings of the kit's own.
    fn configure(&self, _state: &AppState, config: AgentsConfig) -> AgentsConfig {
        config
    }
}
