//! The steps of a claim. Each is one conditional update, so requests that race cannot both win.

use super::record::{Owner, Record};
use crate::db::{Database, DatabaseError, Target, Transaction, sql};

pub(crate) struct Attempt<'a> {
    pub(crate) email: &'a str,
    pub(crate) attempt_digest: &'a str,
    pub(crate) code_digest: &'a str,
    pub(crate) expires_at: i64,
}

/// Replaces any earlier link and code. False if the registration is claimed or has ended.
pub(crate) async fn start<'a>(
    on: impl Into<Target<'a>>,
    id: &'a str,
    attempt: Attempt<'a>,
) -> Result<bool, DatabaseError> {
    let started = sql("UPDATE suprnova_agent_registrations
         SET email = $2, attempt_digest = $3, code_digest = $4, code_expires_at = $5, code_tries = 0
         WHERE id = $1 AND user_id IS NULL AND expires_at IS NOT NULL")
    .bind(id)
    .bind(attempt.email)
    .bind(attempt.attempt_digest)
    .bind(attempt.code_digest)
    .bind(attempt.expires_at)
    .execute(on);
    Ok(started.await? == 1)
}

/// Takes one of the attempt's tries, and answers the code's digest and the tries now used.
///
/// The try is taken before the code is compared, and the row stays locked until the commit. So
/// guesses that arrive together still get `max_tries` between them.
pub(crate) async fn take_try(
    transaction: &mut Transaction,
    attempt_digest: &str,
    max_tries: i64,
    now: i64,
) -> Result<Option<(String, i64)>, DatabaseError> {
    let row = sql(
        "UPDATE suprnova_agent_registrations SET code_tries = code_tries + 1
         WHERE attempt_digest = $1 AND code_tries < $2 AND code_expires_at > $3
            AND COALESCE(expires_at, 0) > $3
         RETURNING code_digest, code_tries",
    )
    .bind(attempt_digest)
    .bind(max_tries)
    .bind(now)
    .optional(transaction)
    .await?;
    row.map(|row| Ok((row.get("code_digest")?, row.get("code_tries")?)))
        .transpose()
}

/// Stores what a claim changed in `record`, and ends the attempt.
pub(crate) async fn bind(
    transaction: &mut Transaction,
    record: &Record,
    owner: &Owner,
) -> Result<(), DatabaseError> {
    sql("UPDATE suprnova_agent_registrations
         SET user_id = $2, epoch_digest = $3, claimed_at = $4, post_claim_scopes = $5,
            claim_expires_at = $6, expires_at = $7, attempt_digest = NULL, code_digest = NULL
         WHERE id = $1")
    .bind(&record.id)
    .bind(&owner.user_id)
    .bind(&owner.epoch_digest)
    .bind(owner.claimed_at)
    .bind(&record.post_claim_scopes)
    .bind(record.claim_expires_at)
    .bind(record.expires_at)
    .execute(transaction)
    .await
    .map(drop)
}

/// Notes a poll. False if the last one came after `not_since`.
pub(crate) async fn note_poll(
    db: &Database,
    id: &str,
    now: i64,
    not_since: i64,
) -> Result<bool, DatabaseError> {
    let noted = sql("UPDATE suprnova_agent_registrations SET polled_at = $2
         WHERE id = $1 AND polled_at <= $3");
    Ok(noted.bind(id).bind(now).bind(not_since).execute(db).await? == 1)
}

/// Spends the claim token, and makes the registration last as long as the assertion that it is
/// traded for. False if another poll came first.
pub(crate) async fn collect(
    transaction: &mut Transaction,
    claim_digest: &str,
    expires_at: i64,
) -> Result<bool, DatabaseError> {
    let spent = sql(
        "UPDATE suprnova_agent_registrations SET claim_expires_at = 0, expires_at = $2
         WHERE claim_digest = $1 AND claim_expires_at > 0
            AND user_id IS NOT NULL AND expires_at IS NOT NULL",
    );
    Ok(spent
        .bind(claim_digest)
        .bind(expires_at)
        .execute(transaction)
        .await?
        == 1)
}

/// Gives a waiting registration a new claim token and window. False if it is waiting no more.
pub(crate) async fn reopen(
    transaction: &mut Transaction,
    id: &str,
    claim_digest: &str,
    expires_at: i64,
) -> Result<bool, DatabaseError> {
    let reopened = sql("UPDATE suprnova_agent_registrations
         SET claim_digest = $2, claim_expires_at = $3, expires_at = $3
         WHERE id = $1 AND user_id IS NULL AND expires_at IS NOT NULL");
    Ok(reopened
        .bind(id)
        .bind(claim_digest)
        .bind(expires_at)
        .execute(transaction)
        .await?
        == 1)
}
