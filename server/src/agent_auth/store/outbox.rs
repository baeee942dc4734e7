use super::record::read_kind;
use crate::agent_auth::AgentClaimed;
use crate::db::{Database, DatabaseError, Transaction, sql};

pub(crate) const PRUNE: &str = "DELETE FROM suprnova_agent_claim_events WHERE id IN (
    SELECT id FROM suprnova_agent_claim_events WHERE delivered_at <= $1 ORDER BY delivered_at LIMIT $2)";

pub(crate) async fn insert(
    transaction: &mut Transaction,
    event: &AgentClaimed,
    now: i64,
) -> Result<(), DatabaseError> {
    let address = event.client_address.map(|address| address.to_string());
    sql("INSERT INTO suprnova_agent_claim_events
            (id, registration_id, identity_type, user_id, provider, client_address, due_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7)")
    .bind(&event.event_id)
    .bind(&event.registration_id)
    .bind(event.registration_type.as_str())
    .bind(&event.user_id)
    .bind(event.provider.as_deref())
    .bind(address.as_deref())
    .bind(now)
    .execute(transaction)
    .await
    .map(drop)
}

/// The ids of up to 100 events that were due by `cutoff`.
pub(crate) async fn due(db: &Database, cutoff: i64) -> Result<Vec<String>, DatabaseError> {
    let due = sql(
        "SELECT id FROM suprnova_agent_claim_events WHERE due_at <= $1 ORDER BY due_at LIMIT 100",
    );
    due.bind(cutoff)
        .all(db)
        .await?
        .iter()
        .map(|row| row.get("id"))
        .collect()
}

pub(crate) struct Lease {
    pub(crate) event: AgentClaimed,
    /// Tells this attempt from every other.
    pub(crate) attempt: i64,
    /// The attempts since the event was written or reopened, with this one.
    pub(crate) counted: i64,
}

/// Takes an event that was due by `cutoff`.
/// Should this node die, the event is due again at `until`.
pub(crate) async fn lease(
    db: &Database,
    id: &str,
    cutoff: i64,
    until: i64,
) -> Result<Option<Lease>, DatabaseError> {
    let leased = sql(
        "UPDATE suprnova_agent_claim_events SET attempts = attempts + 1, due_at = $3
         WHERE id = $1 AND due_at <= $2
         RETURNING registration_id, identity_type, user_id, provider, client_address, attempts,
            attempts - reopened_after AS counted",
    );
    let Some(row) = leased
        .bind(id)
        .bind(cutoff)
        .bind(until)
        .optional(db)
        .await?
    else {
        return Ok(None);
    };
    let address: Option<String> = row.get("client_address")?;
    let event = AgentClaimed {
        event_id: id.to_owned(),
        registration_id: row.get("registration_id")?,
        registration_type: read_kind(&row)?,
        user_id: row.get("user_id")?,
        provider: row.get("provider")?,
        client_address: address.and_then(|address| address.parse().ok()),
    };
    Ok(Some(Lease {
        event,
        attempt: row.get("attempts")?,
        counted: row.get("counted")?,
    }))
}

/// Does nothing if a later attempt has taken the event over.
pub(crate) async fn mark_delivered(
    db: &Database,
    id: &str,
    attempt: i64,
    now: i64,
) -> Result<(), DatabaseError> {
    let marked = sql("UPDATE suprnova_agent_claim_events
         SET delivered_at = $3, due_at = NULL, failed_at = NULL WHERE id = $1 AND attempts = $2");
    marked
        .bind(id)
        .bind(attempt)
        .bind(now)
        .execute(db)
        .await
        .map(drop)
}

/// The id of a registration's event, if it has been claimed.
pub(crate) async fn of_registration(
    db: &Database,
    id: &str,
) -> Result<Option<String>, DatabaseError> {
    let event = sql("SELECT id FROM suprnova_agent_claim_events WHERE registration_id = $1");
    let row = event.bind(id).optional(db).await?;
    row.map(|row| row.get("id")).transpose()
}

/// Makes an event due again. Counting an attempt takes it over from one that is running.
pub(crate) async fn reopen(db: &Database, id: &str, now: i64) -> Result<(), DatabaseError> {
    let reopened = sql("UPDATE suprnova_agent_claim_events
         SET attempts = attempts + 1, reopened_after = attempts + 1, due_at = $2, delivered_at = NULL
         WHERE id = $1 AND failed_at IS NULL");
    reopened.bind(id).bind(now).execute(db).await.map(drop)
}

pub(crate) enum Setback {
    RetryAt(i64),
    GiveUpAt(i64),
}

/// Ends a failed attempt's lease. False if a later attempt has taken the event over.
pub(crate) async fn release(
    db: &Database,
    id: &str,
    attempt: i64,
    setback: Setback,
) -> Result<bool, DatabaseError> {
    let (due_at, failed_at) = match setback {
        Setback::RetryAt(time) => (Some(time), None),
        Setback::GiveUpAt(time) => (None, Some(time)),
    };
    let released = sql(
        "UPDATE suprnova_agent_claim_events SET due_at = $3, failed_at = $4
         WHERE id = $1 AND attempts = $2 AND due_at IS NOT NULL",
    );
    let released = released.bind(id).bind(attempt).bind(due_at).bind(failed_at);
    Ok(released.execute(db).await? == 1)
}

/// Puts back up to `$2` events that had failed by `$1`, with all their attempts.
#[cfg(feature = "commands")]
pub(crate) const RETRY_FAILED: &str = "UPDATE suprnova_agent_claim_events
    SET due_at = $1, failed_at = NULL, attempts = 0, reopened_after = 0
    WHERE failed_at IS NOT NULL AND id IN (
        SELECT id FROM suprnova_agent_claim_events WHERE failed_at <= $1 ORDER BY failed_at LIMIT $2)";

pub(crate) async fn count_failed(db: &Database) -> Result<u64, DatabaseError> {
    let failed = sql(
        "SELECT COUNT(*) AS failed FROM suprnova_agent_claim_events WHERE failed_at IS NOT NULL",
    );
    let count: Option<i64> = failed
        .optional(db)
        .await?
        .map(|row| row.get("failed"))
        .transpose()?;
    Ok(count.unwrap_or_default().unsigned_abs())
}
