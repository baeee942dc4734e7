use crate::account::Account;
use crate::agent_auth::IdentityType;
use crate::db::{DatabaseError, Row};
use crate::oauth::opaque;

/// The columns that [`Record::read`] needs, from the registrations table under the name `r`.
macro_rules! select_record {
    ($from:literal $(, with $rest:literal)?) => {
        concat!(
            "SELECT r.id, r.identity_type, r.pre_claim_scopes, r.post_claim_scopes, r.issuer, \
             r.email, r.user_id, r.epoch_digest, r.claim_expires_at, r.code_expires_at, \
             r.code_tries, r.polled_at, r.claimed_at, r.expires_at",
            $(", ", $rest,)?
            " FROM suprnova_agent_registrations r ",
            $from
        )
    };
}
pub(super) use select_record;

/// A registration, as it is stored.
pub(crate) struct Record {
    pub(crate) id: String,
    pub(crate) kind: IdentityType,
    /// The scopes that were configured on the day it registered, separated by spaces.
    pub(crate) pre_claim_scopes: String,
    pub(crate) post_claim_scopes: String,
    /// The provider of its ID-JAG.
    pub(crate) issuer: Option<String>,
    /// The address that may claim it, or that did.
    pub(crate) email: Option<String>,
    pub(crate) owner: Option<Owner>,
    /// When its claim token lapses. 0 once that is spent.
    pub(crate) claim_expires_at: i64,
    /// `None` until a claim is asked for.
    pub(crate) code_expires_at: Option<i64>,
    pub(crate) code_tries: i64,
    pub(crate) polled_at: i64,
    /// `None` once it has ended.
    pub(crate) expires_at: Option<i64>,
}

pub(crate) struct Owner {
    pub(crate) user_id: String,
    pub(crate) epoch_digest: String,
    pub(crate) claimed_at: i64,
}

impl Owner {
    pub(crate) fn new(account: &Account, now: i64) -> Self {
        Self {
            user_id: account.id().to_owned(),
            epoch_digest: opaque::epoch(account),
            claimed_at: now,
        }
    }
}

impl Record {
    pub(super) fn read(row: &Row) -> Result<Self, DatabaseError> {
        let owner = match row.get("user_id")? {
            None => None,
            Some(user_id) => Some(Owner {
                user_id,
                epoch_digest: row.get("epoch_digest")?,
                claimed_at: row.get("claimed_at")?,
            }),
        };
        Ok(Self {
            id: row.get("id")?,
            kind: read_kind(row)?,
            pre_claim_scopes: row.get("pre_claim_scopes")?,
            post_claim_scopes: row.get("post_claim_scopes")?,
            issuer: row.get("issuer")?,
            email: row.get("email")?,
            owner,
            claim_expires_at: row.get("claim_expires_at")?,
            code_expires_at: row.get("code_expires_at")?,
            code_tries: row.get("code_tries")?,
            polled_at: row.get("polled_at")?,
            expires_at: row.get("expires_at")?,
        })
    }

    pub(crate) fn user_id(&self) -> Option<&str> {
        Some(&self.owner.as_ref()?.user_id)
    }

    /// A claimed registration ends with the last credential that it can use. A provider can always
    /// issue another ID-JAG, so its delegation lasts until it is revoked.
    pub(crate) fn lifetime_if_claimed(&self, credential_expires_at: i64) -> i64 {
        match self.issuer {
            Some(_) => i64::MAX,
            None => credential_expires_at,
        }
    }
}

pub(super) fn read_kind(row: &Row) -> Result<IdentityType, DatabaseError> {
    let kind = IdentityType::named(&row.get::<String>("identity_type")?);
    kind.ok_or_else(|| sqlx::Error::Decode("an identity type of a later release".into()).into())
}
