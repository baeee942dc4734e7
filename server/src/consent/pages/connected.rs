use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use bytes::Bytes;

use super::frame::Frame;
use super::notice::Notice;
use crate::consent::connected::ConnectedAgents;
use crate::consent::person::Person;
use crate::host::CsrfToken;
use crate::oauth::{AgentAccount, ClientGrant, Params};

#[derive(Template)]
#[template(path = "consent/connected.html")]
struct ConnectedPage<'a> {
    frame: &'a Frame,
    csrf: Option<&'a CsrfToken>,
    grants: Vec<ClientGrant>,
    agents: Vec<AgentAccount>,
    just_revoked: bool,
}

pub(crate) async fn show(
    State(frame): State<Arc<Frame>>,
    mut parts: Parts,
) -> Result<Response, Notice> {
    let connected = match signed_in(&frame, &mut parts).await? {
        Ok(connected) => connected,
        Err(sign_in) => return Ok(sign_in.into_response()),
    };
    Ok(frame.render(ConnectedPage {
        frame: &frame,
        csrf: connected.person.csrf.as_ref(),
        grants: connected.client_grants().await?,
        agents: connected.agent_accounts().await?,
        just_revoked: parts.uri.query() == Some("revoked"),
    }))
}

pub(crate) async fn revoke(
    State(frame): State<Arc<Frame>>,
    mut parts: Parts,
    body: Bytes,
) -> Result<Redirect, Notice> {
    let connected = match signed_in(&frame, &mut parts).await? {
        Ok(connected) => connected,
        Err(sign_in) => return Ok(sign_in),
    };
    let form = Params::parse(body);
    let revoked = match (form.all("grant").next(), form.all("agent").next()) {
        (Some(grant), _) => connected.revoke_client_grant(grant).await?,
        (None, Some(agent)) => connected.revoke_agent_account(agent).await?,
        (None, None) => false,
    };
    let query = if revoked { "?revoked" } else { "" };
    Ok(Redirect::to(&format!("{}{query}", frame.connected_agents)))
}

/// The user's list, or the way to sign in and come back.
async fn signed_in(
    frame: &Frame,
    parts: &mut Parts,
) -> Result<Result<ConnectedAgents, Redirect>, Notice> {
    let person = Person::of(parts).await?;
    let sign_in = Redirect::to(&person.server.sign_in_url(&frame.connected_agents));
    Ok(ConnectedAgents::for_person(person).ok_or(sign_in))
}
