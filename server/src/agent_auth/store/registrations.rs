use super::record::{Record, select_record};
use crate::db::{Database, DatabaseError, Row, Target, sql};

/// What a new registration has besides its record.
pub(crate) struct Extras<'a> {
    pub(crate) subject: Option<&'a str>,
    pub(crate) claim_digest: Option<&'a str>,
}

pub(crate) async fn insert<'a>(
    on: impl Into<Target<'a>>,
    record: &'a Record,
    extras: Extras<'a>,
    now: i64,
) -> Result<(), DatabaseError> {
    let owner = record.owner.as_ref();
    sql(
        "INSERT INTO suprnova_agent_registrations (id, identity_type, pre_claim_scopes,
            post_claim_scopes, issuer, subject, email, user_id, epoch_digest, claimed_at,
            claim_digest, claim_expires_at, created_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)",
    )
    .bind(&record.id)
    .bind(record.kind.as_str())
    .bind(&record.pre_claim_scopes)
    .bind(&record.post_claim_scopes)
    .bind(record.issuer.as_deref())
    .bind(extras.subject)
    .bind(record.email.as_deref())
    .bind(record.user_id())
    .bind(owner.map(|owner| owner.epoch_digest.as_str()))
    .bind(owner.map(|owner| owner.claimed_at))
    .bind(extras.claim_digest)
    .bind(record.claim_expires_at)
    .bind(now)
    .bind(record.expires_at)
    .execute(on)
    .await
    .map(drop)
}

async fn find<'a>(
    on: impl Into<Target<'a>>,
    text: &'static str,
    keys: &[&'a str],
) -> Result<Option<Record>, DatabaseError> {
    let statement = keys.iter().fold(sql(text), |sql, key| sql.bind(*key));
    statement
        .optional(on)
        .await?
        .as_ref()
        .map(Record::read)
        .transpose()
}

pub(crate) async fn by_id(db: &Database, id: &str) -> Result<Option<Record>, DatabaseError> {
    find(db, select_record!("WHERE id = $1"), &[id]).await
}

pub(crate) async fn by_claim(db: &Database, digest: &str) -> Result<Option<Record>, DatabaseError> {
    find(db, select_record!("WHERE claim_digest = $1"), &[digest]).await
}

pub(crate) async fn by_attempt(
    db: &Database,
    digest: &str,
) -> Result<Option<Record>, DatabaseError> {
    find(db, select_record!("WHERE attempt_digest = $1"), &[digest]).await
}

/// The one registration of a provider's user that has not ended.
pub(crate) async fn by_delegation<'a>(
    on: impl Into<Target<'a>>,
    issuer: &'a str,
    subject: &'a str,
) -> Result<Option<Record>, DatabaseError> {
    let text = select_record!("WHERE issuer = $1 AND subject = $2 AND expires_at IS NOT NULL");
    find(on, text, &[issuer, subject]).await
}

/// A user's live agents, newest first.
pub(crate) async fn of_user(
    db: &Database,
    user_id: &str,
    epoch_digest: &str,
    now: i64,
) -> Result<Vec<Record>, DatabaseError> {
    let rows = sql(select_record!(
        "WHERE user_id = $1 AND epoch_digest = $2 AND COALESCE(expires_at, 0) > $3
         ORDER BY claimed_at DESC, id"
    ));
    let rows = rows
        .bind(user_id)
        .bind(epoch_digest)
        .bind(now)
        .all(db)
        .await?;
    rows.iter().map(Record::read).collect()
}

/// The providers whose agents have acted for a user, with `None` for an agent that had none.
pub(crate) async fn past_issuers(
    db: &Database,
    user_id: &str,
) -> Result<Vec<Option<String>>, DatabaseError> {
    let issuers =
        sql("SELECT DISTINCT issuer FROM suprnova_agent_registrations WHERE user_id = $1");
    let rows = issuers.bind(user_id).all(db).await?;
    rows.iter().map(|row: &Row| row.get("issuer")).collect()
}
