//! What both adapters need of tower-sessions.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use async_trait::async_trait;
use axum::http::Extensions;
use axum::http::request::Parts;
use tower_sessions::session::{Id, Record};
use tower_sessions::{Session, SessionStore, session_store};

use crate::account::Account;
use crate::host::{CsrfToken, HostError, Lookup};

/// A value that the app's cookie layer adds to each request.
pub(super) fn from_cookie_layer<T: Send + Sync + 'static>(
    extensions: &Extensions,
) -> Result<&T, HostError> {
    extensions.get().ok_or_else(|| {
        HostError::new("the session layer has not run yet: write `.agents(..)` first and `.layer(session_layer)` after it")
    })
}

/// Puts a session that is never saved in place of the request's own, which so stays untouched.
pub(super) fn replace_with_throwaway(extensions: &mut Extensions) -> Result<Session, HostError> {
    from_cookie_layer::<Session>(extensions)?;
    let session = Session::new(None, Arc::new(Nowhere), None);
    extensions.insert(session.clone());
    Ok(session)
}

type Find<U> = Box<dyn Fn(String, String) -> Lookup<'static, Vec<U>> + Send + Sync>;
type ReadCsrf = Box<dyn Fn(&Parts) -> Option<CsrfToken> + Send + Sync>;

/// The optional halves of a host, for an app whose users are `U`.
pub(super) struct Extras<U> {
    pub(super) find: Option<Find<U>>,
    pub(super) csrf: Option<ReadCsrf>,
    pub(super) sign_in_time_key: Option<&'static str>,
}

impl<U> Default for Extras<U> {
    fn default() -> Self {
        Self {
            find: None,
            csrf: None,
            sign_in_time_key: None,
        }
    }
}

impl<U> Extras<U> {
    pub(super) async fn find(&self, field: &str, value: &str) -> Result<Vec<U>, HostError> {
        let find = self
            .find
            .as_ref()
            .ok_or_else(|| HostError::cannot_find(field))?;
        find(field.to_owned(), value.to_owned()).await
    }

    pub(super) fn csrf_token(&self, parts: &Parts) -> Option<CsrfToken> {
        self.csrf.as_ref()?(parts)
    }

    pub(super) async fn with_sign_in_time(
        &self,
        account: Account,
        session: &Session,
    ) -> Result<Account, HostError> {
        let Some(key) = self.sign_in_time_key else {
            return Ok(account);
        };
        let time = session
            .get::<u64>(key)
            .await?
            .and_then(|seconds| UNIX_EPOCH.checked_add(Duration::from_secs(seconds)));
        Ok(match time {
            Some(time) => account.with_sign_in_time(time),
            None => account,
        })
    }
}

/// The builders of an adapter with an `extras` field.
macro_rules! extras_builders {
    ($user:ty) => {
        /// Looks users up by a field and its value, for [`Host::find`].
        pub fn find<F>(mut self, find: impl Fn(String, String) -> F + Send + Sync + 'static) -> Self
        where
            F: Future<Output = Result<Vec<$user>, HostError>> + Send + 'static,
        {
            self.extras.find = Some(Box::new(move |field, value| Box::pin(find(field, value))));
            self
        }

        /// Reads the app's own CSRF token, for [`Host::csrf_token`].
        pub fn csrf(
            mut self,
            read: impl Fn(&Parts) -> Option<CsrfToken> + Send + Sync + 'static,
        ) -> Self {
            self.extras.csrf = Some(Box::new(read));
            self
        }

        /// The session key under which the app stores the time of sign-in, as Unix seconds.
        pub fn sign_in_time_key(mut self, key: &'static str) -> Self {
            self.extras.sign_in_time_key = Some(key);
            self
        }
    };
}

pub(super) use extras_builders;

#[derive(Debug)]
struct Nowhere;

#[async_trait]
impl SessionStore for Nowhere {
    async fn create(&self, _: &mut Record) -> session_store::Result<()> {
        Ok(())
    }

    async fn save(&self, _: &Record) -> session_store::Result<()> {
        Ok(())
    }

    async fn load(&self, _: &Id) -> session_store::Result<Option<Record>> {
        Ok(None)
    }

    async fn delete(&self, _: &Id) -> session_store::Result<()> {
        Ok(())
    }
}
