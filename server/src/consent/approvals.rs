use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::Response;
use serde::Serialize;

use super::pages::hand_off;
use super::person::Person;
use crate::oauth::{AuthorizationServer, Destination, Timestamp};
use crate::refusal::Refusal;
use crate::scope::Scope;

/// Reads and decides the signed-in user's pending authorizations, for an approval page.
///
/// As an extractor it refuses a tool call, a form tool and another site's write with 403.
pub struct AgentApprovals(pub(super) Person);

/// What an approval page shows. It has no logo and no link on purpose: loading a logo would tell
/// the client who looked, and a link that the client chose would help phishing.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PendingApproval {
    /// The id to post the decision with.
    pub id: String,
    /// The name that the client chose. Isolate it with `<bdi>`, and show it beside the host.
    pub client_name: String,
    /// The host in the client's id if that is a URL, and else the same as `redirect_host`.
    pub client_host: String,
    /// False unless the app registered the client in code: nobody has checked any other name.
    pub client_verified: bool,
    /// Where the user is sent afterwards.
    pub redirect_uri: String,
    /// That address's host, or a native app's scheme and host.
    pub redirect_host: String,
    /// Whether that is a program on the user's device, where any program could be listening.
    pub returns_to_device: bool,
    /// What the client asks to do.
    pub scopes: Vec<Scope>,
    /// The user's verified email address.
    pub signed_in_as: Option<String>,
    /// When the request lapses.
    pub expires_at: Timestamp,
}

/// What [`AgentApprovals::pending`] found.
#[derive(Clone, Debug)]
pub enum ApprovalLookup {
    /// Show this.
    Pending(PendingApproval),
    /// The request has lapsed, was decided, or is another user's.
    Ended,
    /// Nobody is signed in, or not as recently as the server requires.
    SignIn,
}

/// What came of a decision.
#[derive(Clone, PartialEq, Eq)]
pub enum ApprovalDecision {
    /// Send the browser to this address of the client's. It may hold a code, so do not log it.
    Redirect(String),
    /// The request has lapsed, was decided, or is another user's.
    Ended,
    /// Nobody is signed in, or not as recently as the server requires.
    SignIn,
}

pub(super) enum Choice<'a> {
    Deny,
    /// The ticked scopes, or `None` for all that were shown.
    Approve(Option<&'a [String]>),
}

impl AgentApprovals {
    /// The extractor, for code that holds a request's parts.
    pub async fn of(parts: &mut Parts) -> Result<Self, Refusal> {
        Person::of(parts).await.map(Self)
    }

    /// The authorization whose id is in the page's `authorization` query parameter.
    pub async fn pending(&self, id: &str) -> Result<ApprovalLookup, Refusal> {
        let Some(user) = self.0.consenting() else {
            return Ok(ApprovalLookup::SignIn);
        };
        let Some(pending) = self.0.server.pending_authorization(id, user).await? else {
            return Ok(ApprovalLookup::Ended);
        };
        let destination = Destination::of(&pending.redirect_uri);
        Ok(ApprovalLookup::Pending(PendingApproval {
            id: id.to_owned(),
            client_name: pending.client_name,
            client_host: pending.client_host,
            client_verified: pending.client_verified,
            redirect_uri: pending.redirect_uri,
            redirect_host: destination.host,
            returns_to_device: destination.is_on_device,
            scopes: pending.scopes,
            signed_in_as: user.verified_email().map(str::to_owned),
            expires_at: Timestamp::from_unix_ms(pending.expires_at),
        }))
    }

    /// Approves every scope that was asked for, or denies. Either spends the authorization.
    pub async fn decide(&self, id: &str, approve: bool) -> Result<ApprovalDecision, Refusal> {
        let choice = if approve {
            Choice::Approve(None)
        } else {
            Choice::Deny
        };
        self.record(id, choice).await
    }

    /// Approves those of the scopes asked for that the user left ticked.
    pub async fn approve_scopes(
        &self,
        id: &str,
        ticked: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<ApprovalDecision, Refusal> {
        let ticked: Vec<String> = ticked.into_iter().map(|s| s.as_ref().into()).collect();
        self.record(id, Choice::Approve(Some(&ticked))).await
    }

    /// The app's sign-in page, which then returns to this authorization's approval page. It has
    /// `prompt=login` when a signed-in user must enter their credentials again.
    pub fn sign_in_url(&self, id: &str) -> String {
        self.0.sign_in_url(&approval_path(&self.0.server, id))
    }

    /// Takes the browser to an [`ApprovalDecision::Redirect`] after a native form post.
    ///
    /// A policy of `form-action 'self'` would block a redirect, so a browser gets a short page
    /// that navigates there. Any other client gets a 303.
    pub fn hand_off(&self, url: &str) -> Response {
        hand_off(&self.0, url)
    }

    pub(super) async fn record(
        &self,
        id: &str,
        choice: Choice<'_>,
    ) -> Result<ApprovalDecision, Refusal> {
        self.0.check_write()?;
        let (server, Some(user)) = (&self.0.server, self.0.consenting()) else {
            return Ok(ApprovalDecision::SignIn);
        };
        let Some(mut pending) = server.pending_authorization(id, user).await? else {
            return Ok(ApprovalDecision::Ended);
        };
        if let Choice::Approve(Some(ticked)) = choice {
            pending
                .scopes
                .retain(|scope| ticked.iter().any(|name| name == scope.name()));
        }
        let url = match choice {
            Choice::Approve(_) => server.approve(&pending).await?,
            Choice::Deny => server.deny(&pending).await?,
        };
        Ok(url.map_or(ApprovalDecision::Ended, ApprovalDecision::Redirect))
    }
}

/// Where a browser reaches the approval page for this authorization.
pub(super) fn approval_path(server: &AuthorizationServer, id: &str) -> String {
    let id: String = form_urlencoded::byte_serialize(id.as_bytes()).collect();
    format!(
        "{}?authorization={id}",
        server.page_path(&server.approval_page)
    )
}

impl<S: Sync> FromRequestParts<S> for AgentApprovals {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Self::of(parts).await
    }
}

impl std::fmt::Debug for ApprovalDecision {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Redirect(_) => "Redirect(..)",
            Self::Ended => "Ended",
            Self::SignIn => "SignIn",
        })
    }
}
