//! Who may call a tool. Every surface asks here.

use axum::http::StatusCode;

use super::ToolDefinition;
use crate::caller::{CallerKind, ToolCaller};
use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Denial {
    SignIn,
    WrongKind(CallerKind),
    MissingScope,
}

impl ToolDefinition {
    pub(crate) fn admits(&self, caller: &ToolCaller) -> Result<(), Denial> {
        let listed = match caller.kind() {
            _ if self.callers.public => return Ok(()),
            CallerKind::Guest => return Err(Denial::SignIn),
            CallerKind::User => self.callers.user,
            CallerKind::Agent => self.callers.agent,
        };
        if !listed {
            return Err(Denial::WrongKind(caller.kind()));
        }
        if !self.scopes.iter().all(|scope| caller.can(scope)) {
            return Err(Denial::MissingScope);
        }
        Ok(())
    }

    pub(crate) fn refusal(&self, denial: Denial) -> Refusal {
        let forbidden = |message: String| Refusal::new(StatusCode::FORBIDDEN, message);
        match denial {
            Denial::SignIn => Refusal::new(StatusCode::UNAUTHORIZED, "Sign in to use this tool."),
            Denial::WrongKind(CallerKind::Agent) => {
                forbidden("Agent accounts may not use this tool.".into())
            }
            Denial::WrongKind(_) => forbidden("Only agent accounts may use this tool.".into()),
            Denial::MissingScope => {
                let names: Vec<_> = self.scopes.iter().map(|scope| scope.name()).collect();
                forbidden(format!(
                    "This tool needs a token with the scopes: {}.",
                    names.join(" ")
                ))
            }
        }
    }
}
