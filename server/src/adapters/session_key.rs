use std::fmt::Display;
use std::str::FromStr;

use axum::extract::Request;
use axum::http::Extensions;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tower_sessions::Session;

use super::session::{Extras, extras_builders, from_cookie_layer, replace_with_throwaway};
use crate::account::Account;
use crate::host::{CsrfToken, Host, HostError, Lookup};
use crate::refusal::Refusal;
use crate::secret::Digest;

type Load<Id> = Box<dyn Fn(Id) -> Lookup<'static, Option<Account>> + Send + Sync>;

/// The [`Host`] of an app that keeps its user's id under one key of a tower-sessions session.
/// An MCP call sees the token's user under that key.
#[must_use]
pub struct SessionKey<Id> {
    key: &'static str,
    load: Load<Id>,
    extras: Extras<Account>,
    old_sessions: Option<OldSessions>,
}

/// How the app ends the sessions from before a password change.
#[derive(Clone, Copy)]
enum OldSessions {
    /// The key of the epoch at sign-in.
    Stamped(&'static str),
    Deleted,
}

impl<Id> SessionKey<Id> {
    /// `load` gives the account for an id, of the type that the app stores under `key`.
    pub fn new<F>(key: &'static str, load: impl Fn(Id) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Option<Account>, HostError>> + Send + 'static,
    {
        Self {
            key,
            load: Box::new(move |id| Box::pin(load(id))),
            extras: Extras::default(),
            old_sessions: None,
        }
    }

    /// The session key under which the app stores, as a string, the account's epoch at sign-in. A
    /// session with another epoch then signs in nobody.
    pub fn epoch_key(mut self, key: &'static str) -> Self {
        self.old_sessions = Some(OldSessions::Stamped(key));
        self
    }

    /// States that the app deletes a user's other sessions when their epoch changes. The OAuth
    /// server needs this or [`epoch_key`](Self::epoch_key).
    pub fn old_sessions_are_deleted(mut self) -> Self {
        self.old_sessions = Some(OldSessions::Deleted);
        self
    }

    extras_builders!(Account);
}

impl<Id> Host for SessionKey<Id>
where
    Id: Serialize + DeserializeOwned + FromStr<Err: Send> + Display + Send + 'static,
{
    async fn viewer(&self, parts: &mut Parts) -> Result<Option<Account>, HostError> {
        let session = from_cookie_layer::<Session>(&parts.extensions)?;
        let Some(id) = session.get::<Id>(self.key).await? else {
            return Ok(None);
        };
        let Some(account) = (self.load)(id).await? else {
            return Ok(None);
        };
        if let Some(OldSessions::Stamped(key)) = self.old_sessions {
            let stamp = session.get::<String>(key).await?.map(Digest::of);
            if stamp.as_ref().map(Digest::as_bytes) != Some(account.epoch_digest()) {
                return Ok(None);
            }
        }
        self.extras
            .with_sign_in_time(account, session)
            .await
            .map(Some)
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        match id
            .parse::<Id>()
            .ok()
            .filter(|parsed| parsed.to_string() == id)
        {
            Some(id) => (self.load)(id).await,
            None => Ok(None),
        }
    }

    async fn find(&self, field: &str, value: &str) -> Result<Vec<Account>, HostError> {
        self.extras.find(field, value).await
    }

    async fn act_as(&self, account: &Account, mut request: Request, next: Next) -> Response {
        let signed_in = async {
            let id = account
                .id()
                .parse::<Id>()
                .map_err(|_| HostError::new("the account's id is not of the session's type"))?;
            replace_with_throwaway(request.extensions_mut())?
                .insert(self.key, id)
                .await?;
            Ok::<_, HostError>(next.run(request).await)
        };
        signed_in.await.map_err(Refusal::from).into_response()
    }

    fn check_for_consent(&self) -> Result<(), &'static str> {
        self.old_sessions.map(drop).ok_or(
            "a session from before a password change could approve a client. Tell `SessionKey` how the app \
             ends those, with `.epoch_key(..)` or `.old_sessions_are_deleted()`.",
        )
    }

    fn act_as_nobody(&self, extensions: &mut Extensions) {
        _ = replace_with_throwaway(extensions);
    }

    fn csrf_token(&self, parts: &Parts) -> Option<CsrfToken> {
        self.extras.csrf_token(parts)
    }
}
