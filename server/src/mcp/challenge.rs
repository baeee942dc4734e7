//! `WWW-Authenticate` challenges (RFC 6750 section 3, RFC 9728 section 5.1).

use axum::http::StatusCode;
use serde_json::json;

use super::Server;
use super::message::{Fault, Reply, Revision};
use crate::refusal::Refusal;
use crate::scope::Scope;
use crate::tool::{Denial, ToolDefinition};

impl Server {
    pub(super) fn invalid_token(&self, reason: &str) -> Fault {
        let challenge = self.challenge(
            Some(("invalid_token", reason)),
            &self.settings.sign_in_scopes,
        );
        let refusal = Refusal::new(
            StatusCode::UNAUTHORIZED,
            format!("The token was refused: {reason}."),
        );
        Fault::from(refusal).with_challenge(challenge)
    }

    pub(super) fn sign_in_first(&self) -> Fault {
        let refusal = Refusal::new(StatusCode::UNAUTHORIZED, "Sign in to use this server.");
        Fault::from(refusal).with_challenge(self.challenge(None, &self.settings.sign_in_scopes))
    }

    pub(super) fn deny(
        &self,
        tool: &ToolDefinition,
        denial: Denial,
        id: &str,
        revision: Revision,
    ) -> Reply {
        let refusal = tool.refusal(denial);
        let mut scopes = tool.scopes.to_vec();
        match denial {
            // Signing in again would not help, so nothing invites the client to.
            Denial::WrongKind(_) => return Fault::from(refusal).reply(Some(id)),
            Denial::SignIn => scopes.extend(
                self.settings
                    .sign_in_scopes
                    .iter()
                    .filter(|s| !tool.scopes.contains(s)),
            ),
            Denial::MissingScope => {}
        }
        let in_result = self.settings.challenges_in_result;
        // Clients that read a result's challenge act on it only if it has an error.
        let error = (in_result || denial == Denial::MissingScope)
            .then_some(("insufficient_scope", refusal.message()));
        let challenge = self.challenge(error, &scopes);
        if !in_result {
            return Fault::from(refusal)
                .with_challenge(challenge)
                .reply(Some(id));
        }
        let result = json!({
            "content": [{ "type": "text", "text": refusal.message() }],
            "isError": true,
            "_meta": { "mcp/www_authenticate": [challenge] },
        });
        self.result(id, result, revision)
    }

    fn challenge(&self, error: Option<(&str, &str)>, scopes: &[Scope]) -> String {
        let scopes: Vec<_> = scopes.iter().map(Scope::name).collect();
        let metadata = self.metadata_url();
        let parameters = [
            // A challenge needs at least one parameter.
            (
                "realm",
                metadata.is_none().then(|| self.settings.path.clone()),
            ),
            ("resource_metadata", metadata),
            ("scope", (!scopes.is_empty()).then(|| scopes.join(" "))),
            ("error", error.map(|(code, _)| code.to_owned())),
            ("error_description", error.map(|(_, text)| text.to_owned())),
        ];
        let is_allowed = |c: char| c == ' ' || (c.is_ascii_graphic() && c != '"' && c != '\\');
        let write = |(name, value): (&str, Option<String>)| {
            Some(format!(
                r#"{name}="{}""#,
                value?.replace(|c| !is_allowed(c), "?")
            ))
        };
        format!(
            "Bearer {}",
            parameters
                .into_iter()
                .filter_map(write)
                .collect::<Vec<_>>()
                .join(", ")
        )
    }
}
