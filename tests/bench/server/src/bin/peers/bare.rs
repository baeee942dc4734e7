//! Plain axum with no protocol: the limit.

use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};

/// As many bytes as a list of 50 tools has.
static LIST: [u8; 25_000] = [b' '; 25_000];

#[derive(Deserialize, schemars::JsonSchema)]
pub(crate) struct NewNote {
    /// The note's title.
    #[schemars(length(min = 1, max = 200))]
    title: String,
    /// The note's text.
    body: String,
}

#[derive(Serialize, schemars::JsonSchema)]
pub(crate) struct Note {
    id: u64,
    title: String,
    body: String,
}

pub(crate) fn create(NewNote { title, body }: NewNote) -> Result<Note, String> {
    if !(1..=200).contains(&title.chars().count()) {
        return Err("title must have 1 to 200 characters".into());
    }
    Ok(Note { id: 1, title, body })
}

pub(crate) fn app() -> Router {
    let store = async |Json(note)| {
        create(note)
            .map(Json)
            .map_err(|why| (StatusCode::UNPROCESSABLE_ENTITY, why))
    };
    Router::new()
        .route("/notes", post(store))
        .route("/list", post(async || &LIST[..]))
        .route("/plain", get(suprnova_bench::plain_page))
}
