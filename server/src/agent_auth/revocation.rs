//! Ending tokens and registrations.

use super::secrets::ACCESS_TOKEN_PREFIX;
use super::service::AgentService;
use super::store::endings::{self, Ended};
use super::store::{Record, tokens};
use crate::db::DatabaseError;
use crate::oauth::opaque;
use crate::refusal::Refusal;

impl AgentService {
    /// Revokes one access token (RFC 7009), and says whether it has the form of one of ours. The
    /// assertion behind it still works.
    pub(super) async fn revoke_token(&self, token: &str) -> Result<bool, DatabaseError> {
        if !token.starts_with(ACCESS_TOKEN_PREFIX) {
            return Ok(false);
        }
        let (db, digest) = (self.database().await?, opaque::digest(token));
        // Anyone may ask, so only a real token gets to wait for the writer.
        if tokens::find(db, &digest).await?.is_some()
            && let Some(id) = tokens::delete(db, &digest).await?
        {
            self.audit("token.revoked", &id, &[("reason", Some("requested"))]);
        }
        Ok(true)
    }

    /// False if the user has no such registration to end.
    pub(super) async fn revoke_owned(
        &self,
        id: &str,
        user_id: &str,
        reason: &str,
    ) -> Result<bool, DatabaseError> {
        let ended = endings::end_owned(self.database().await?, id, user_id, self.now()).await?;
        let found = ended.is_some();
        self.audit_revocations(ended, reason);
        Ok(found)
    }

    /// False, and the registration is revoked, if its user is gone, has changed their password or
    /// has signed out other devices.
    pub(super) async fn owner_stands_by(&self, record: &Record) -> Result<bool, Refusal> {
        match &record.owner {
            Some(owner) if self.account_of(owner).await?.is_none() => {
                self.revoke_owned(&record.id, &owner.user_id, "account_changed")
                    .await?;
                Ok(false)
            }
            _ => Ok(true),
        }
    }

    /// Revokes every registration, and with it every token, a batch at a time. Answers how many.
    #[cfg(feature = "commands")]
    pub(crate) async fn revoke_all(&self) -> Result<usize, DatabaseError> {
        self.store.migrate().await?;
        let mut revoked = 0;
        while let Some(batch) =
            endings::end_batch(self.database().await?, i64::MAX, self.now()).await?
        {
            revoked += batch.len();
            self.audit_revocations(batch, "revoke_all");
        }
        Ok(revoked)
    }

    pub(super) fn audit_revocations(&self, ended: impl IntoIterator<Item = Ended>, reason: &str) {
        for Ended { id, user_id } in ended {
            let details = [("user_id", user_id.as_deref()), ("reason", Some(reason))];
            self.audit("registration.revoked", &id, &details);
        }
    }
}
