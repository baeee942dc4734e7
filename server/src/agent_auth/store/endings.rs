//! Ending registrations. Their tokens stop working with them, and are pruned when they expire.

use crate::db::{Database, DatabaseError, Row, Target, sql};

/// `$1` is the time. A registration that nobody claimed is forgotten a week after it ends. A claimed
/// one stays for a year, since the claim page's first-time warnings read it.
macro_rules! end_where {
    ($which:literal) => {
        concat!(
            "UPDATE suprnova_agent_registrations SET expires_at = NULL,
                forget_at = $1 + CASE WHEN user_id IS NULL THEN 604800000 ELSE 31536000000 END
             WHERE expires_at IS NOT NULL AND ",
            $which,
            " RETURNING id, user_id"
        )
    };
}

pub(crate) const PRUNE: &str = "DELETE FROM suprnova_agent_registrations WHERE id IN (
    SELECT id FROM suprnova_agent_registrations WHERE forget_at <= $1 ORDER BY forget_at LIMIT $2)";

pub(crate) struct Ended {
    pub(crate) id: String,
    pub(crate) user_id: Option<String>,
}

fn read(row: &Row) -> Result<Ended, DatabaseError> {
    Ok(Ended {
        id: row.get("id")?,
        user_id: row.get("user_id")?,
    })
}

/// Ends a registration if it belongs to this user.
pub(crate) async fn end_owned(
    db: &Database,
    id: &str,
    user_id: &str,
    now: i64,
) -> Result<Option<Ended>, DatabaseError> {
    let ended = sql(end_where!("id = $2 AND user_id = $3"))
        .bind(now)
        .bind(id)
        .bind(user_id);
    ended.optional(db).await?.as_ref().map(read).transpose()
}

pub(crate) async fn end_delegation<'a>(
    on: impl Into<Target<'a>>,
    issuer: &'a str,
    subject: &'a str,
    now: i64,
) -> Result<Option<Ended>, DatabaseError> {
    let ended = sql(end_where!("issuer = $2 AND subject = $3"))
        .bind(now)
        .bind(issuer)
        .bind(subject);
    ended.optional(on).await?.as_ref().map(read).transpose()
}

/// Ends up to 500 of the registrations that expire by `cutoff`. `None` once there are no more.
pub(crate) async fn end_batch(
    db: &Database,
    cutoff: i64,
    now: i64,
) -> Result<Option<Vec<Ended>>, DatabaseError> {
    // Asked apart, because a batch also comes back empty when another node took its rows.
    let any = sql(
        "SELECT id FROM suprnova_agent_registrations WHERE expires_at <= $1 ORDER BY expires_at LIMIT 1",
    );
    if any.bind(cutoff).optional(db).await?.is_none() {
        return Ok(None);
    }
    // `+ 0` keeps the planner on the primary key, while a row that a claim has just extended is
    // still checked again.
    let ended = sql(end_where!(
        "expires_at + 0 <= $2 AND id IN (
            SELECT id FROM suprnova_agent_registrations WHERE expires_at <= $2
            ORDER BY expires_at LIMIT 500)"
    ));
    let rows = ended.bind(now).bind(cutoff).all(db).await?;
    rows.iter().map(read).collect::<Result<_, _>>().map(Some)
}
