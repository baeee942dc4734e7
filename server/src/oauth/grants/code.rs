//! The authorization code grant (OAuth 2.1 §4.1.3).

use serde_json::Value;

use crate::db::{Row, sql};
use crate::oauth::clients::Authenticated;
use crate::oauth::error::OAuthError;
use crate::oauth::params::Params;
use crate::oauth::request::ClientRequest;
use crate::oauth::server::AuthorizationServer;
use crate::oauth::{opaque, pkce, resource};

const UNKNOWN: &str = "The code is not known here, or has expired. Authorize again.";

impl AuthorizationServer {
    pub(in crate::oauth) async fn exchange_code(
        &self,
        request: &ClientRequest,
    ) -> Result<Value, OAuthError> {
        let code = opaque::digest(request.params.require("code")?);
        let client = self.authenticate(request).await?;
        let client = client.ok_or_else(|| OAuthError::invalid_request("client_id is missing."))?;
        let database = self.store.database().await?;
        let row = sql(
            "SELECT user_id, epoch, client_id, resource, scope, redirect_uri,
                code_challenge, grant_id, expires_at
             FROM suprnova_oauth_authorizations WHERE code_digest = $1",
        )
        .bind(&code)
        .optional(database)
        .await?
        .ok_or_else(|| OAuthError::invalid_grant(UNKNOWN))?;
        // These come first, so that whoever has only the code can neither spend it nor revoke.
        check_binding(&row, &client, &request.params)?;
        if row.get::<Option<String>>("grant_id")?.is_none() {
            self.check_still_wanted(&row).await?;
        }

        let grant_id = opaque::id("grt_");
        let mut transaction = database.begin().await?;
        let spent_on: String = sql("UPDATE suprnova_oauth_authorizations
             SET grant_id = COALESCE(grant_id, $2) WHERE code_digest = $1 RETURNING grant_id")
        .bind(&code)
        .bind(&grant_id)
        .optional(&mut transaction)
        .await?
        .ok_or_else(|| OAuthError::invalid_grant(UNKNOWN))?
        .get("grant_id")?;
        if spent_on != grant_id {
            return Err(self.refuse_replay("code", &spent_on, transaction).await);
        }
        sql(
            "INSERT INTO suprnova_oauth_grants (id, user_id, epoch, client_id, client_name,
                client_host, resource, scope, created_at, last_used_at, ends_at)
             SELECT grant_id, user_id, epoch, client_id, client_name,
                client_host, resource, scope, $2, $2, $2
             FROM suprnova_oauth_authorizations WHERE code_digest = $1",
        )
        .bind(&code)
        .bind(self.now())
        .execute(&mut transaction)
        .await?;
        let scope: String = row.get("scope")?;
        let answer = self
            .issue_tokens(&grant_id, &scope, &scope, &client, transaction)
            .await?;
        let (user, client) = (row.get::<String>("user_id")?, client.id());
        tracing::info!(grant = grant_id, user, client, scope, "grant created");
        Ok(answer)
    }

    async fn check_still_wanted(&self, row: &Row) -> Result<(), OAuthError> {
        if row.get::<i64>("expires_at")? <= self.now() {
            return Err(OAuthError::invalid_grant(UNKNOWN));
        }
        let (user_id, epoch): (String, String) = (row.get("user_id")?, row.get("epoch")?);
        self.check_grantor(&user_id, &epoch).await
    }
}

/// The request must come from whoever started the authorization.
fn check_binding(row: &Row, client: &Authenticated, params: &Params) -> Result<(), OAuthError> {
    client.check_is(&row.get::<String>("client_id")?)?;
    let redirect_uri: String = row.get("redirect_uri")?;
    // OAuth 2.1 dropped this parameter, since PKCE does its work.
    if params
        .get("redirect_uri")?
        .is_some_and(|uri| uri != redirect_uri)
    {
        return Err(OAuthError::invalid_grant(
            "redirect_uri is not the one that the code was issued to.",
        ));
    }
    pkce::verify(params, &row.get::<String>("code_challenge")?)?;
    resource::target(params, &[row.get("resource")?]).map(drop)
}
