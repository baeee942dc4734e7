use crate::db::{DatabaseError, Target, sql};

pub(crate) const PRUNE: &str = "DELETE FROM suprnova_agent_replays WHERE jti_digest IN (
    SELECT jti_digest FROM suprnova_agent_replays WHERE expires_at <= $1 ORDER BY expires_at LIMIT $2)";

/// Records a token's use. False if any node has recorded it before.
pub(crate) async fn first_use<'a>(
    on: impl Into<Target<'a>>,
    digest: &'a str,
    keep_until: i64,
) -> Result<bool, DatabaseError> {
    let recorded = sql(
        "INSERT INTO suprnova_agent_replays (jti_digest, expires_at) VALUES ($1, $2)
         ON CONFLICT DO NOTHING",
    );
    Ok(recorded.bind(digest).bind(keep_until).execute(on).await? == 1)
}
