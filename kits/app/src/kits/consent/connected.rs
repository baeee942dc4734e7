//! A user sees and revokes their MCP clients and agent accounts.

use axum::response::Response;
use serde::Deserialize;
use suprnova_agents::ConnectedAgents;

use super::{ConsentPage, ConsentPages};
use crate::accounts::SignedIn;
use crate::agents::CONNECTED_PAGE;
use crate::error::Result;
use crate::web::{Flash, Submitted, View};

#[derive(Deserialize)]
pub(super) struct Revocation {
    grant: Option<String>,
    agent: Option<String>,
}

pub(super) async fn show<K: ConsentPages>(
    _: SignedIn,
    connected: ConnectedAgents,
    view: View,
) -> Result<Response> {
    let grants = connected.client_grants().await?;
    let agents = connected.agent_accounts().await?;
    K::draw(&view, ConsentPage::Connected { grants, agents }).await
}

pub(super) async fn revoke(
    connected: ConnectedAgents,
    view: View,
    Submitted(form): Submitted<Revocation>,
) -> Result<Response> {
    if let Some(id) = &form.grant {
        connected.revoke_client_grant(id).await?;
    }
    if let Some(id) = &form.agent {
        connected.revoke_agent_account(id).await?;
    }
    view.flash(Flash::notice("Its access has ended.")).await?;
    Ok(view.redirect(CONNECTED_PAGE))
}
