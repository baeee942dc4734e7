use std::convert::Infallible;

use axum::extract::Request;
use axum::http::Extensions;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_login::{AuthManager, AuthSession, AuthUser, AuthnBackend, UserId};
use serde_json::Value;
use tower::{ServiceExt, service_fn};

use super::session::{Extras, extras_builders, from_cookie_layer, replace_with_throwaway};
use crate::account::Account;
use crate::host::{CsrfToken, Host, HostError};
use crate::refusal::Refusal;

type Describe<U> = Box<dyn Fn(&U, Account) -> Account + Send + Sync>;

/// The [`Host`] of an app on axum-login. An MCP call passes `login_required!` and sees its user
/// in `AuthSession`. The account's epoch is the user's `session_auth_hash`.
#[must_use]
pub struct AxumLogin<B: AuthnBackend> {
    backend: B,
    describe: Describe<B::User>,
    extras: Extras<B::User>,
}

impl<B: AuthnBackend + 'static> AxumLogin<B> {
    /// Takes a clone of the backend that the app's `AuthManagerLayer` has.
    pub fn new(backend: B) -> Self {
        Self {
            backend,
            describe: Box::new(|_, account| account),
            extras: Extras::default(),
        }
    }

    /// Adds what axum-login does not know of a user, such as their verified email.
    pub fn describe(
        mut self,
        describe: impl Fn(&B::User, Account) -> Account + Send + Sync + 'static,
    ) -> Self {
        self.describe = Box::new(describe);
        self
    }

    extras_builders!(B::User);

    fn account_of(&self, user: B::User) -> Account {
        (self.describe)(&user, Account::new(user.id(), user.session_auth_hash())).with_record(user)
    }

    /// An id's text is a string in JSON, as a UUID's is, or a number.
    async fn load(&self, id: &str) -> Result<Option<B::User>, HostError> {
        let parsed = serde_json::from_value::<UserId<B>>(Value::from(id))
            .or_else(|_| serde_json::from_str(id));
        match parsed.ok().filter(|parsed| parsed.to_string() == id) {
            Some(id) => Ok(self.backend.get_user(&id).await?),
            None => Ok(None),
        }
    }

    async fn sign_in(
        &self,
        account: &Account,
        mut request: Request,
        next: Next,
    ) -> Result<Response, HostError> {
        from_cookie_layer::<AuthSession<B>>(request.extensions())?;
        replace_with_throwaway(request.extensions_mut())?;
        let user = match account.record::<B::User>() {
            Some(user) => user.clone(),
            None => self
                .load(account.id())
                .await?
                .ok_or_else(|| HostError::new("the user no longer exists"))?,
        };
        // Only axum-login's own service can make an `AuthSession`, here over the throwaway session.
        let run = service_fn(move |request: Request| {
            let (user, next) = (user.clone(), next.clone());
            async move {
                Ok::<_, Infallible>(
                    run_as::<B>(&user, request, next)
                        .await
                        .map_err(Refusal::from)
                        .into_response(),
                )
            }
        });
        let manager = AuthManager::new(run, self.backend.clone(), "axum-login.data");
        Ok(manager.oneshot(request).await.into_response())
    }
}

async fn run_as<B: AuthnBackend + 'static>(
    user: &B::User,
    request: Request,
    next: Next,
) -> Result<Response, HostError> {
    let session = from_cookie_layer::<AuthSession<B>>(request.extensions())?.clone();
    session
        .login(user)
        .await
        .map_err(|error| HostError::new(error.to_string()))?;
    Ok(next.run(request).await)
}

impl<B: AuthnBackend + 'static> Host for AxumLogin<B> {
    async fn viewer(&self, parts: &mut Parts) -> Result<Option<Account>, HostError> {
        let Some(user) = from_cookie_layer::<AuthSession<B>>(&parts.extensions)?
            .user()
            .await
        else {
            return Ok(None);
        };
        let session = from_cookie_layer(&parts.extensions)?;
        self.extras
            .with_sign_in_time(self.account_of(user), session)
            .await
            .map(Some)
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        Ok(self.load(id).await?.map(|user| self.account_of(user)))
    }

    async fn find(&self, field: &str, value: &str) -> Result<Vec<Account>, HostError> {
        let users = self.extras.find(field, value).await?;
        Ok(users
            .into_iter()
            .map(|user| self.account_of(user))
            .collect())
    }

    async fn act_as(&self, account: &Account, request: Request, next: Next) -> Response {
        self.sign_in(account, request, next)
            .await
            .map_err(Refusal::from)
            .into_response()
    }

    fn act_as_nobody(&self, extensions: &mut Extensions) {
        _ = replace_with_throwaway(extensions);
    }

    fn csrf_token(&self, parts: &Parts) -> Option<CsrfToken> {
        self.extras.csrf_token(parts)
    }
}
