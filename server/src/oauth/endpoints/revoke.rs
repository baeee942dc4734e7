//! Token revocation (RFC 7009). A refresh token takes its whole grant with it.

use axum::extract::{Request, State};

use super::Server;
use crate::db::sql;
use crate::oauth::error::OAuthError;
use crate::oauth::opaque::{self, ACCESS_TOKEN, REFRESH_TOKEN};
use crate::oauth::request::ClientRequest;

/// A token's prefix tells its kind, so `token_type_hint` is not read.
pub(super) async fn answer(
    State(server): State<Server>,
    request: Request,
) -> Result<(), OAuthError> {
    let request = ClientRequest::read(&server.site, request).await?;
    let presented = request.params.require("token")?;
    if let Some(extension) = server.extension()
        && extension.revoke(presented, &request).await?
    {
        return Ok(());
    }
    let named = server.authenticate(&request).await?;
    let is_refresh = presented.starts_with(REFRESH_TOKEN);
    if !is_refresh && !presented.starts_with(ACCESS_TOKEN) {
        return Ok(());
    }
    let Some(token) = server.live_token(presented).await? else {
        return Ok(());
    };
    let client = server.holder(named, &token.client_id, &request).await?;
    let mut transaction = server.store.database().await?.begin().await?;
    client.spend_assertion(&mut transaction).await?;
    if is_refresh {
        server
            .revoke_grant(&token.grant_id, "its client", transaction)
            .await?;
        return Ok(());
    }
    sql("DELETE FROM suprnova_oauth_tokens WHERE digest = $1")
        .bind(&opaque::digest(presented))
        .execute(&mut transaction)
        .await?;
    Ok(transaction.commit().await?)
}
