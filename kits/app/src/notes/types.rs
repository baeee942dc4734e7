//! What the notes tools take and answer. Each doc comment becomes a description that agents read.

use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;
use suprnova_agents::{tool_input, tool_output};

/// What to look for in the notes.
#[tool_input]
pub(crate) struct SearchNotes {
    /// The text to find in a title, body or tag, in any letter case. Empty matches every note.
    #[validate(length(max = 200))]
    pub(crate) q: String,
    /// The most notes to return. The default is 20.
    #[validate(range(min = 1, max = 100))]
    pub(crate) limit: Option<u8>,
}

/// A new note.
#[tool_input]
pub(crate) struct CreateNote {
    /// The note's title.
    #[validate(length(min = 1, max = 200))]
    pub(crate) title: String,
    /// The note's text.
    #[validate(length(max = 100_000))]
    pub(crate) body: String,
    /// Short labels to find the note by.
    #[serde(default)]
    #[validate(length(max = 20))]
    #[schemars(inner(length(min = 1, max = 50)))]
    pub(crate) tags: Vec<String>,
}

/// Changes to a note. What is left out stays as it is.
#[tool_input]
pub(crate) struct UpdateNote {
    /// The note's id.
    pub(crate) id: i64,
    /// The new title.
    #[validate(length(min = 1, max = 200))]
    pub(crate) title: Option<String>,
    /// The new text.
    #[validate(length(max = 100_000))]
    pub(crate) body: Option<String>,
}

/// The note to delete.
#[tool_input]
pub(crate) struct DeleteNote {
    /// The note's id.
    pub(crate) id: i64,
}

/// A note.
#[tool_output]
#[derive(Clone)]
pub(crate) struct Note {
    /// The id that other tools take.
    pub(crate) id: i64,
    /// The title.
    pub(crate) title: String,
    /// The text.
    pub(crate) body: String,
    /// The labels.
    pub(crate) tags: Vec<String>,
}

/// The notes that match.
#[tool_output]
pub(crate) struct FoundNotes {
    /// The notes, newest first.
    pub(crate) items: Vec<Note>,
}

/// A note as its page shows it.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StoredNote {
    #[serde(flatten)]
    pub(crate) note: Note,
    /// What an agent last did to it: `Written` or `Edited`.
    pub(crate) agent_mark: Option<String>,
}

/// What a write did. Its answer is JSON, which a kit turns into a redirect or a fragment for forms.
#[derive(Clone)]
pub(crate) enum Change {
    Created(StoredNote),
    Updated(StoredNote),
    Deleted(i64),
}

impl IntoResponse for Change {
    fn into_response(self) -> Response {
        let body = match &self {
            Self::Created(stored) | Self::Updated(stored) => serde_json::json!(stored.note),
            Self::Deleted(id) => serde_json::json!({ "id": id }),
        };
        (Extension(self), Json(body)).into_response()
    }
}
