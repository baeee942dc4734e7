//! An authorization that waits for the user's decision.

use std::time::Duration;

use crate::account::Account;
use crate::db::{DatabaseError, sql};
use crate::oauth::clients::Client;
use crate::oauth::server::AuthorizationServer;
use crate::oauth::{opaque, redirect_uri, scopes};
use crate::scope::Scope;

const PENDING_LIFETIME: Duration = Duration::from_secs(15 * 60);
const CODE_LIFETIME: Duration = Duration::from_secs(5 * 60);
const MAX_PENDING_FOR_A_USER: i64 = 20;

pub(in crate::oauth) struct NewAuthorization<'a> {
    pub(in crate::oauth) user: &'a Account,
    pub(in crate::oauth) client: &'a Client,
    pub(in crate::oauth) redirect_uri: &'a str,
    pub(in crate::oauth) state: Option<&'a str>,
    pub(in crate::oauth) code_challenge: &'a str,
    pub(in crate::oauth) resource: &'a str,
    pub(in crate::oauth) scope: &'a str,
}

pub(crate) struct PendingAuthorization {
    digest: String,
    client_id: String,
    state: Option<String>,
    pub(crate) client_name: String,
    pub(crate) client_host: String,
    pub(crate) client_verified: bool,
    pub(crate) redirect_uri: String,
    pub(crate) scopes: Vec<Scope>,
    pub(crate) expires_at: i64,
}

impl AuthorizationServer {
    pub(in crate::oauth) async fn store_authorization(
        &self,
        new: NewAuthorization<'_>,
    ) -> Result<String, DatabaseError> {
        let id = opaque::secret("");
        let mut transaction = self.store.database().await?.begin().await?;
        sql(
            "DELETE FROM suprnova_oauth_authorizations WHERE code_digest IS NULL AND digest IN (
                SELECT digest FROM suprnova_oauth_authorizations
                WHERE user_id = $1 AND code_digest IS NULL
                ORDER BY expires_at DESC LIMIT 100 OFFSET $2)",
        )
        .bind(new.user.id())
        .bind(MAX_PENDING_FOR_A_USER - 1)
        .execute(&mut transaction)
        .await?;
        sql("INSERT INTO suprnova_oauth_authorizations (
                digest, user_id, epoch, client_id, client_name, client_host, client_verified,
                resource, scope, redirect_uri, state, code_challenge, expires_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)")
        .bind(&opaque::digest(&id))
        .bind(new.user.id())
        .bind(&opaque::epoch(new.user))
        .bind(&new.client.id)
        .bind(&new.client.metadata.client_name)
        .bind(&new.client.host(new.redirect_uri))
        .bind(i64::from(new.client.is_verified()))
        .bind(new.resource)
        .bind(new.scope)
        .bind(new.redirect_uri)
        .bind(new.state)
        .bind(new.code_challenge)
        .bind(self.site.clock.after(PENDING_LIFETIME))
        .execute(&mut transaction)
        .await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// `None` if it has lapsed, was decided, or is not this user's.
    pub(crate) async fn pending_authorization(
        &self,
        id: &str,
        user: &Account,
    ) -> Result<Option<PendingAuthorization>, DatabaseError> {
        let digest = opaque::digest(id);
        let row = sql(
            "SELECT client_id, client_name, client_host, client_verified, redirect_uri,
                state, scope, expires_at
             FROM suprnova_oauth_authorizations
             WHERE digest = $1 AND user_id = $2 AND epoch = $3 AND expires_at > $4
                AND code_digest IS NULL",
        )
        .bind(&digest)
        .bind(user.id())
        .bind(&opaque::epoch(user))
        .bind(self.now())
        .optional(self.store.database().await?)
        .await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some(PendingAuthorization {
            digest,
            client_id: row.get("client_id")?,
            state: row.get("state")?,
            client_name: row.get("client_name")?,
            client_host: row.get("client_host")?,
            client_verified: row.get::<i64>("client_verified")? == 1,
            redirect_uri: row.get("redirect_uri")?,
            scopes: scopes::described(&row.get::<String>("scope")?),
            expires_at: row.get("expires_at")?,
        }))
    }

    /// Issues a code for `pending.scopes`, and gives the URL that takes it to the client. `None`
    /// if another decision came first.
    pub(crate) async fn approve(
        &self,
        pending: &PendingAuthorization,
    ) -> Result<Option<String>, DatabaseError> {
        let code = opaque::secret(opaque::CODE);
        let mut transaction = self.store.database().await?.begin().await?;
        let decided = sql("UPDATE suprnova_oauth_authorizations
             SET code_digest = $2, scope = $3, expires_at = $4, state = NULL
             WHERE digest = $1 AND code_digest IS NULL")
        .bind(&pending.digest)
        .bind(&opaque::digest(&code))
        .bind(&scopes::join(&pending.scopes))
        .bind(self.site.clock.after(CODE_LIFETIME))
        .execute(&mut transaction)
        .await?;
        if decided == 0 {
            return Ok(None);
        }
        self.keep_client(&pending.client_id, &mut transaction)
            .await?;
        transaction.commit().await?;
        Ok(Some(self.answer(pending, &[("code", &code)])))
    }

    /// Gives the URL that tells the client. `None` if another decision came first.
    pub(crate) async fn deny(
        &self,
        pending: &PendingAuthorization,
    ) -> Result<Option<String>, DatabaseError> {
        let decided = sql(
            "DELETE FROM suprnova_oauth_authorizations WHERE digest = $1 AND code_digest IS NULL",
        )
        .bind(&pending.digest)
        .execute(self.store.database().await?)
        .await?;
        let answer = [
            ("error", "access_denied"),
            ("error_description", "The user denied the request."),
        ];
        Ok((decided == 1).then(|| self.answer(pending, &answer)))
    }

    fn answer(&self, pending: &PendingAuthorization, answer: &[(&str, &str)]) -> String {
        let state = pending.state.as_deref();
        redirect_uri::respond(&pending.redirect_uri, answer, state, self.issuer())
    }
}
