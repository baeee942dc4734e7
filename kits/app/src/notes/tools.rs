//! Ordinary handlers, marked as tools. The page's own forms post to the same routes.

use axum::Json;
use axum::extract::State;
use suprnova_agents::{ToolCaller, tool};

use super::owner::{ByAgent, Owner};
use super::store::Notes;
use super::types::{Change, CreateNote, DeleteNote, FoundNotes, Note, SearchNotes, UpdateNote};
use crate::agents::scope;
use crate::error::Result;

#[tool(
    name = "search_notes",
    title = "Search notes",
    description = "Search the user's notes, newest first.",
    callers = [user, agent],
    scopes = [scope::NOTES_READ],
    input = SearchNotes,
    output = FoundNotes,
    annotations(read_only, destructive = false, open_world = false, untrusted_content),
)]
pub(crate) async fn search(
    State(notes): State<Notes>,
    caller: ToolCaller,
    input: SearchNotes,
) -> Result<Json<FoundNotes>> {
    let (owner, limit) = (Owner::of(&caller)?, input.limit.unwrap_or(20));
    let found = notes.search(&owner, &input.q, None, limit.into()).await?;
    let items = found.into_iter().map(|stored| stored.note).collect();
    Ok(Json(FoundNotes { items }))
}

#[tool(
    name = "create_note",
    title = "Create a note",
    description = "Save a new note for the user.",
    callers = [user, agent],
    scopes = [scope::NOTES_WRITE],
    input = CreateNote,
    output = Note,
    annotations(read_only = false, destructive = false, open_world = false),
)]
pub(crate) async fn create(
    State(notes): State<Notes>,
    caller: ToolCaller,
    ByAgent(by_agent): ByAgent,
    input: CreateNote,
) -> Result<Change> {
    let note = notes.create(&Owner::of(&caller)?, input, by_agent).await?;
    Ok(Change::Created(note))
}

#[tool(
    name = "update_note",
    title = "Edit a note",
    description = "Replace the title or the text of one of the user's notes.",
    callers = [user, agent],
    scopes = [scope::NOTES_WRITE],
    input = UpdateNote,
    output = Note,
    annotations(read_only = false, destructive = false, idempotent, open_world = false),
)]
pub(crate) async fn update(
    State(notes): State<Notes>,
    caller: ToolCaller,
    ByAgent(by_agent): ByAgent,
    input: UpdateNote,
) -> Result<Change> {
    let note = notes.update(&Owner::of(&caller)?, input, by_agent).await?;
    Ok(Change::Updated(note))
}

#[tool(
    name = "delete_note",
    title = "Delete a note",
    description = "Delete one of the user's notes for good.",
    callers = [user],
    scopes = [scope::NOTES_DELETE],
    input = DeleteNote,
    annotations(read_only = false, destructive, idempotent, open_world = false),
)]
pub(crate) async fn delete(
    State(notes): State<Notes>,
    caller: ToolCaller,
    input: DeleteNote,
) -> Result<Change> {
    notes.delete(&Owner::of(&caller)?, input.id).await?;
    Ok(Change::Deleted(input.id))
}
