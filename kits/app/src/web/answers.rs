//! Handlers answer in JSON, for agents and scripts. This layer gives people pages instead.

use std::collections::BTreeMap;

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use suprnova_agents::{FORM_TOOL_HEADER, InvalidInput, ToolCaller};

use super::{MessagePage, Page, View};
use crate::error::{AppError, Result};
use crate::notes::Change;

pub(crate) async fn answer_people(view: View, request: Request, next: Next) -> Result<Response> {
    let mut answer = next.run(request).await;
    if !is_from_a_page(&view) {
        return Ok(answer);
    }
    let (kit, status) = (&view.state.kit, answer.status());
    let details = answer.extensions_mut();

    if let Some(change) = details.remove::<Change>() {
        kit.changed(&view, change).await
    } else if let Some(InvalidInput(errors)) = details.remove() {
        let mut by_field = BTreeMap::new();
        for (field, message) in errors.iter() {
            by_field
                .entry(field.to_owned())
                .or_insert_with(|| message.to_owned());
        }
        kit.refused(&view, by_field).await
    } else if let Some(error) = details.remove::<AppError>() {
        if view.method.is_safe() || view.auth.user().await.is_none() {
            view.explain(error).await
        } else {
            kit.refused(&view, error.by_field()).await
        }
    } else if status == StatusCode::UNAUTHORIZED && !is_inertia_form_tool(&view) {
        Ok(view.ask_to_sign_in())
    } else {
        Ok(answer)
    }
}

/// Its agent would take a visit to the sign-in page for a success.
fn is_inertia_form_tool(view: &View) -> bool {
    view.is_inertia() && view.headers.contains_key(FORM_TOOL_HEADER)
}

fn is_from_a_page(view: &View) -> bool {
    let has = |name: header::HeaderName, part| {
        let value = view.header(name.as_str());
        value.is_some_and(|value| value.contains(part))
    };
    ToolCaller::current().is_none()
        && (has(header::ACCEPT, "text/html")
            || has(header::CONTENT_TYPE, "x-www-form-urlencoded")
            || view.headers.contains_key("hx-request"))
}

impl View {
    /// The error as a page, under its own status.
    pub(crate) async fn explain(&self, error: AppError) -> Result<Response> {
        let heading = match error.status {
            StatusCode::NOT_FOUND => "Not found",
            _ => "That did not work",
        };
        let text = error.message;
        let page = Page::Message(MessagePage { heading, text });
        let mut answer = self.render(page).await?;
        if answer.status().is_success() {
            *answer.status_mut() = error.status;
        }
        Ok(answer)
    }
}
