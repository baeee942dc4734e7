//! The list of the signed-in user's notes, as a page or as JSON.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::header::VARY;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::{Notes, Owner};
use crate::accounts::SignedIn;
use crate::error::Result;
use crate::web::{NotesPage, Page, View, with_query};

const PAGE_SIZE: u16 = 50;

#[derive(Deserialize)]
pub(crate) struct Filter {
    #[serde(default)]
    q: String,
    before: Option<i64>,
}

pub(crate) async fn index(
    SignedIn(user): SignedIn,
    State(store): State<Notes>,
    view: View,
    Query(Filter { q, before }): Query<Filter>,
) -> Result<Response> {
    let owner = Owner::user(user.id);
    // One more than a page tells whether there is another.
    let mut notes = store.search(&owner, &q, before, PAGE_SIZE + 1).await?;
    let extra = (notes.len() > PAGE_SIZE.into()).then(|| notes.remove(PAGE_SIZE.into()));
    let older = extra.map(|next| {
        let before = (next.note.id + 1).to_string();
        with_query(&view.path("/notes"), &[("q", &q), ("before", &before)])
    });
    let page = NotesPage { q, notes, older };
    let accept = view.header("accept").unwrap_or_default();
    if accept.starts_with("application/json") {
        return Ok(([(VARY, "accept")], Json(page)).into_response());
    }
    view.render(Page::Notes(page)).await
}
