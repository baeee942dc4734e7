//! The notes table. Every statement names the owner, so no caller reaches another's note.

use axum::http::StatusCode;
use sqlx::AnyPool;

use super::owner::Owner;
use super::types::{CreateNote, Note, StoredNote, UpdateNote};
use crate::database::now;
use crate::error::{AppError, Result};

/// Anyone can register an agent, so what it stores before a claim is bounded in size and age.
const MAX_UNCLAIMED_NOTES: i64 = 100;
const UNCLAIMED_SECONDS: i64 = 30 * 24 * 3600;

type Row = (i64, String, String, String, Option<String>);

#[derive(Clone)]
pub(crate) struct Notes(pub(crate) AnyPool);

impl Notes {
    pub(crate) async fn search(
        &self,
        owner: &Owner,
        text: &str,
        before: Option<i64>,
        limit: u16,
    ) -> Result<Vec<StoredNote>> {
        let literal = key("q", text)?
            .replace('!', "!!")
            .replace('%', "!%")
            .replace('_', "!_");
        let rows = sqlx::query_as(
            "SELECT id, title, body, tags, agent_mark FROM notes
             WHERE owner = $1 AND id < $2 AND (title_key LIKE $3 ESCAPE '!'
                OR body_key LIKE $3 ESCAPE '!' OR tags_key LIKE $3 ESCAPE '!')
             ORDER BY id DESC LIMIT $4",
        )
        .bind(&owner.0)
        .bind(before.unwrap_or(i64::MAX))
        .bind(format!("%{literal}%"))
        .bind(i64::from(limit))
        .fetch_all(&self.0)
        .await?;
        rows.into_iter().map(stored).collect()
    }

    pub(crate) async fn create(
        &self,
        owner: &Owner,
        note: CreateNote,
        by_agent: bool,
    ) -> Result<StoredNote> {
        let row = sqlx::query_as(
            "INSERT INTO notes
                (owner, title, body, tags, title_key, body_key, tags_key, agent_mark, created_at)
             SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9
             WHERE $10 = 0 OR (SELECT COUNT(*) FROM notes WHERE owner = $1) < $10
             RETURNING id, title, body, tags, agent_mark",
        )
        .bind(&owner.0)
        .bind(&note.title)
        .bind(&note.body)
        .bind(serde_json::to_string(&note.tags)?)
        .bind(key("title", &note.title)?)
        .bind(key("body", &note.body)?)
        .bind(key("tags", &note.tags.join("\n"))?)
        .bind(by_agent.then_some("Written"))
        .bind(now())
        .bind(i64::from(owner.is_agent()) * MAX_UNCLAIMED_NOTES)
        .fetch_all(&self.0)
        .await?
        .pop();
        stored(row.ok_or_else(|| {
            let message =
                format!("Ask a person to claim you to keep over {MAX_UNCLAIMED_NOTES} notes.");
            AppError::new(StatusCode::FORBIDDEN, message)
        })?)
    }

    pub(crate) async fn update(
        &self,
        owner: &Owner,
        note: UpdateNote,
        by_agent: bool,
    ) -> Result<StoredNote> {
        let (title, body) = (note.title.as_deref(), note.body.as_deref());
        let row = sqlx::query_as(
            "UPDATE notes SET title = COALESCE($3, title), title_key = COALESCE($4, title_key),
                body = COALESCE($5, body), body_key = COALESCE($6, body_key),
                agent_mark = COALESCE($7, agent_mark)
             WHERE owner = $1 AND id = $2
             RETURNING id, title, body, tags, agent_mark",
        )
        .bind(&owner.0)
        .bind(note.id)
        .bind(title)
        .bind(title.map(|text| key("title", text)).transpose()?)
        .bind(body)
        .bind(body.map(|text| key("body", text)).transpose()?)
        .bind(by_agent.then_some("Edited"))
        .fetch_all(&self.0)
        .await?
        .pop();
        stored(row.ok_or_else(|| missing(note.id))?)
    }

    pub(crate) async fn delete(&self, owner: &Owner, id: i64) -> Result<()> {
        let done = sqlx::query("DELETE FROM notes WHERE owner = $1 AND id = $2")
            .bind(&owner.0)
            .bind(id)
            .execute(&self.0)
            .await?;
        (done.rows_affected() > 0)
            .then_some(())
            .ok_or_else(|| missing(id))
    }

    /// Gives one owner's notes to another. Doing it twice changes nothing.
    pub(crate) async fn hand_over(&self, from: &Owner, to: &Owner) -> sqlx::Result<()> {
        let query = sqlx::query("UPDATE notes SET owner = $2 WHERE owner = $1");
        query.bind(&from.0).bind(&to.0).execute(&self.0).await?;
        Ok(())
    }

    /// Deletes the old notes of agents that nobody claimed.
    pub(crate) async fn prune(&self) -> sqlx::Result<()> {
        sqlx::query("DELETE FROM notes WHERE owner LIKE 'agent:%' AND created_at < $1")
            .bind(now() - UNCLAIMED_SECONDS)
            .execute(&self.0)
            .await?;
        Ok(())
    }
}

/// The form in which text is searched.
fn key(field: &'static str, text: &str) -> Result<String> {
    if text.contains('\0') {
        let message = "must not hold the NUL character, which the database cannot store";
        return Err(AppError::invalid(field, message));
    }
    Ok(text.to_uppercase())
}

fn stored((id, title, body, tags, agent_mark): Row) -> Result<StoredNote> {
    let tags = serde_json::from_str(&tags)?;
    let note = Note {
        id,
        title,
        body,
        tags,
    };
    Ok(StoredNote { note, agent_mark })
}

fn missing(id: i64) -> AppError {
    AppError::new(StatusCode::NOT_FOUND, format!("There is no note {id}."))
}
