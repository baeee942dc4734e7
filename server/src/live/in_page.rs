//! A click, a form or a browser tool, as the page's script sends it.

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use suprnova_webmcp_schema::from_pairs;

use super::component::{Action, Runs};
use super::context::Context;
use super::envelope::LIVE_HEADER;
use super::error::Result;
use super::instance::{Failed, Instance};
use super::outcome::Outcome;
use crate::refusal::Refusal;

#[derive(Deserialize)]
pub(super) struct Sent {
    snapshot: String,
    /// A click's or a form's arguments, URL-encoded.
    fields: Option<String>,
    /// A tool's arguments.
    #[serde(default)]
    arguments: Value,
}

#[derive(Default, Serialize)]
struct Patch {
    snapshot: Option<String>,
    html: Option<String>,
    redirect: Option<String>,
    /// What a tool answers, as JSON text, in which a browser keeps 64-bit integers exact.
    result: Option<String>,
}

impl IntoResponse for Patch {
    fn into_response(self) -> Response {
        (
            [(LIVE_HEADER, "patch")],
            [(header::CACHE_CONTROL, "no-store")],
            Json(self),
        )
            .into_response()
    }
}

pub(super) async fn act<C: Runs<S>, S: Sync>(
    action: &Action<C::Call>,
    sent: Sent,
    mut context: Context<S>,
) -> Result<Response> {
    let mut instance = Instance::<C>::open(&sent.snapshot, &context)?;
    let arguments = match &sent.fields {
        Some(fields) => from_pairs((action.schema)(), form_urlencoded::parse(fields.as_bytes())),
        None => sent.arguments,
    };
    let call = (action.read)(arguments)?;
    let ran = instance.act(action, call, &mut context).await?;
    let outcome = ran.map_err(|Failed(error)| error)?;

    let mut patch = Patch {
        snapshot: Some(snapshot(&instance, &context)?),
        ..Patch::default()
    };
    if context.visit.call.is_some() {
        patch.result = Some(instance.report(&outcome)?.to_string());
    }
    match outcome {
        // The action has run, so a view that fails must not cost the page its snapshot.
        Outcome::Accepted => match instance.component.render() {
            Ok(html) => patch.html = Some(html),
            Err(error) => tracing::error!(%error, "the view of {} failed", C::NAME),
        },
        Outcome::Redirect(location) => patch.redirect = Some(location),
        Outcome::NoRender => {}
    }
    Ok(patch.into_response())
}

/// Renders the island again. The snapshot keeps its revision, so this writes nothing.
pub(super) async fn refresh<C: Runs<S>, S: Sync>(
    sent: Sent,
    mut context: Context<S>,
) -> Result<Response> {
    let mut instance = Instance::<C>::open(&sent.snapshot, &context)?;
    instance.require_newest(&context).await?;
    instance.load(&mut context).await?;
    let html = Some(instance.component.render()?);
    Ok(Patch {
        snapshot: Some(snapshot(&instance, &context)?),
        html,
        ..Patch::default()
    }
    .into_response())
}

pub(super) fn snapshot<C: Runs<S>, S>(
    instance: &Instance<C>,
    context: &Context<S>,
) -> Result<String> {
    let sealed = context.seal::<C>(&instance.envelope)?;
    if sealed.len() + r#"{"snapshot":"","arguments":{}}"#.len() > context.service.max_body_bytes {
        return Err(Refusal::miswired(format!(
            "The state of {} no longer fits in a request (max_body_bytes). \
             Mark its large fields #[transient], and fill them in #[load].",
            C::NAME
        ))
        .into());
    }
    Ok(sealed)
}
