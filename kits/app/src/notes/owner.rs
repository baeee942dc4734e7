//! Whose notes a request reaches, and whether an agent is at work.

use std::convert::Infallible;
use std::fmt::Display;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use suprnova_agents::{FORM_TOOL_HEADER, ToolCaller};

use crate::error::{AppError, Result};

/// A user, or an agent account that nobody has claimed yet.
pub(crate) struct Owner(pub(super) String);

impl Owner {
    pub(crate) fn user(id: impl Display) -> Self {
        Self(format!("user:{id}"))
    }

    pub(crate) fn agent(registration_id: &str) -> Self {
        Self(format!("agent:{registration_id}"))
    }

    pub(crate) fn of(caller: &ToolCaller) -> Result<Self> {
        match (caller.user_id(), caller.registration()) {
            (Some(id), _) => Ok(Self::user(id)),
            (None, Some(registration)) => Ok(Self::agent(registration.id())),
            (None, None) => Err(AppError::new(StatusCode::UNAUTHORIZED, "Sign in first.")),
        }
    }

    pub(super) fn is_agent(&self) -> bool {
        self.0.starts_with("agent:")
    }
}

/// Whether a tool call or a form tool sent the request. A label for the page, never a permission.
pub(crate) struct ByAgent(pub(crate) bool);

impl<S: Sync> FromRequestParts<S> for ByAgent {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let form_tool = parts.headers.contains_key(FORM_TOOL_HEADER);
        Ok(Self(form_tool || ToolCaller::current().is_some()))
    }
}
