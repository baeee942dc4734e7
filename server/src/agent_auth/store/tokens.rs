use super::record::{Record, select_record};
use crate::db::{Database, DatabaseError, Target, Transaction, sql};

pub(crate) struct Token {
    /// The registration's user when the token was issued.
    pub(crate) user_id: Option<String>,
    pub(crate) resource: String,
    pub(crate) scopes: String,
    pub(crate) expires_at: i64,
}

pub(crate) const PRUNE: &str = "DELETE FROM suprnova_agent_tokens WHERE token_digest IN (
    SELECT token_digest FROM suprnova_agent_tokens WHERE expires_at <= $1 ORDER BY expires_at LIMIT $2)";

/// An assertion can be exchanged again and again, so only the newest hundred tokens are kept.
pub(crate) async fn insert(
    transaction: &mut Transaction,
    digest: &str,
    registration_id: &str,
    token: &Token,
    now: i64,
) -> Result<(), DatabaseError> {
    sql(
        "DELETE FROM suprnova_agent_tokens WHERE registration_id = $1 AND token_digest NOT IN (
            SELECT token_digest FROM suprnova_agent_tokens WHERE registration_id = $1
            ORDER BY issued_at DESC LIMIT 99)",
    )
    .bind(registration_id)
    .execute(&mut *transaction)
    .await?;
    sql("INSERT INTO suprnova_agent_tokens
            (token_digest, registration_id, user_id, resource, scopes, issued_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7)")
    .bind(digest)
    .bind(registration_id)
    .bind(token.user_id.as_deref())
    .bind(&token.resource)
    .bind(&token.scopes)
    .bind(now)
    .bind(token.expires_at)
    .execute(transaction)
    .await
    .map(drop)
}

pub(crate) async fn find(
    db: &Database,
    digest: &str,
) -> Result<Option<(Token, Record)>, DatabaseError> {
    // A bare parameter in a join makes SQLite plan the statement again on every run.
    let found = sql(select_record!(
        "JOIN suprnova_agent_tokens t ON t.registration_id = r.id WHERE t.token_digest = CAST($1 AS TEXT)",
        with "t.user_id AS token_user_id, t.resource, t.scopes, t.expires_at AS token_expires_at"
    ));
    let Some(row) = found.bind(digest).optional(db).await? else {
        return Ok(None);
    };
    let token = Token {
        user_id: row.get("token_user_id")?,
        resource: row.get("resource")?,
        scopes: row.get("scopes")?,
        expires_at: row.get("token_expires_at")?,
    };
    Ok(Some((token, Record::read(&row)?)))
}

/// Answers the registration that the token belonged to.
pub(crate) async fn delete(db: &Database, digest: &str) -> Result<Option<String>, DatabaseError> {
    let deleted =
        sql("DELETE FROM suprnova_agent_tokens WHERE token_digest = $1 RETURNING registration_id");
    let row = deleted.bind(digest).optional(db).await?;
    row.map(|row| row.get("registration_id")).transpose()
}

pub(crate) async fn delete_all<'a>(
    on: impl Into<Target<'a>>,
    registration_id: &'a str,
) -> Result<u64, DatabaseError> {
    let deleted = sql("DELETE FROM suprnova_agent_tokens WHERE registration_id = $1");
    deleted.bind(registration_id).execute(on).await
}
