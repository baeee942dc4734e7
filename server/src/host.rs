//! The seam to the app's own sign-in.

use std::error::Error;
use std::fmt;

use axum::BoxError;
use axum::extract::Request;
use axum::http::Extensions;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::future::BoxFuture;

use crate::account::Account;

/// Tells this library who the app's users are.
///
/// The `axum-login` and `tower-sessions` features bring ready implementations.
pub trait Host: Send + Sync + 'static {
    /// The user that this request's cookie signs in, if any. A session from before the account's
    /// epoch changed signs in nobody.
    fn viewer(
        &self,
        parts: &mut Parts,
    ) -> impl Future<Output = Result<Option<Account>, HostError>> + Send;

    /// The user with this id. Asked on each use of a token, so `None` ends a user's access at once.
    fn account(&self, id: &str) -> impl Future<Output = Result<Option<Account>, HostError>> + Send;

    /// Every user whose `field` has this value. Match `email` without regard to case.
    ///
    /// Only an outside issuer's `match_user_on` and agents' identity assertions need this.
    fn find(
        &self,
        field: &str,
        _value: &str,
    ) -> impl Future<Output = Result<Vec<Account>, HostError>> + Send {
        async move { Err(HostError::cannot_find(field)) }
    }

    /// Runs an MCP call so that the app's own login wall and extractors see `account`.
    ///
    /// It must save no session. By default the route sees only its `ToolCaller`.
    fn act_as(
        &self,
        _account: &Account,
        request: Request,
        next: Next,
    ) -> impl Future<Output = Response> + Send {
        next.run(request)
    }

    /// Prepares an MCP call that has no user, so that it saves no session either.
    fn act_as_nobody(&self, _extensions: &mut Extensions) {}

    /// The app's own CSRF token for this request, which pages then send with each tool call.
    fn csrf_token(&self, _parts: &Parts) -> Option<CsrfToken> {
        None
    }

    /// Asked at boot where `viewer` decides who may give consent. An error stops the boot.
    #[doc(hidden)]
    fn check_for_consent(&self) -> Result<(), &'static str> {
        Ok(())
    }
}

/// The app could not say who a user is. The request is refused with 503, never served as a guest.
#[derive(Debug)]
pub struct HostError(BoxError);

impl HostError {
    /// The cause is logged and never sent to the client.
    pub fn new(cause: impl Into<BoxError>) -> Self {
        Self(cause.into())
    }

    pub(crate) fn cannot_find(field: &str) -> Self {
        Self::new(format!(
            "the app cannot look users up by `{field}`: implement `Host::find`, or call `.find(..)` on its adapter"
        ))
    }
}

impl<E: Error + Send + Sync + 'static> From<E> for HostError {
    fn from(cause: E) -> Self {
        Self::new(cause)
    }
}

impl fmt::Display for HostError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A token that the app's own CSRF layer expects.
#[derive(Clone)]
pub struct CsrfToken {
    field: String,
    value: String,
}

impl CsrfToken {
    /// `field` is the name under which a form posts the token, such as `_token`.
    pub fn new(field: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            field: field.into(),
            value: value.into(),
        }
    }

    /// The name of the form field.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// The token.
    pub fn value(&self) -> &str {
        &self.value
    }
}

impl fmt::Debug for CsrfToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CsrfToken")
            .field("field", &self.field)
            .finish_non_exhaustive()
    }
}

pub(crate) type Lookup<'a, T> = BoxFuture<'a, Result<T, HostError>>;

/// [`Host`] as a trait object.
pub(crate) trait AnyHost: Send + Sync {
    fn viewer<'a>(&'a self, parts: &'a mut Parts) -> Lookup<'a, Option<Account>>;
    fn account<'a>(&'a self, id: &'a str) -> Lookup<'a, Option<Account>>;
    fn find<'a>(&'a self, field: &'a str, value: &'a str) -> Lookup<'a, Vec<Account>>;
    fn act_as<'a>(
        &'a self,
        account: &'a Account,
        request: Request,
        next: Next,
    ) -> BoxFuture<'a, Response>;
    fn act_as_nobody(&self, extensions: &mut Extensions);
    fn csrf_token(&self, parts: &Parts) -> Option<CsrfToken>;
    #[cfg(feature = "oauth")]
    fn check_for_consent(&self) -> Result<(), &'static str>;
}

pub(crate) struct Erased<H>(pub(crate) H);

impl<H: Host> AnyHost for Erased<H> {
    fn viewer<'a>(&'a self, parts: &'a mut Parts) -> Lookup<'a, Option<Account>> {
        Box::pin(self.0.viewer(parts))
    }

    fn account<'a>(&'a self, id: &'a str) -> Lookup<'a, Option<Account>> {
        Box::pin(self.0.account(id))
    }

    fn find<'a>(&'a self, field: &'a str, value: &'a str) -> Lookup<'a, Vec<Account>> {
        Box::pin(self.0.find(field, value))
    }

    fn act_as<'a>(
        &'a self,
        account: &'a Account,
        request: Request,
        next: Next,
    ) -> BoxFuture<'a, Response> {
        Box::pin(self.0.act_as(account, request, next))
    }

    fn act_as_nobody(&self, extensions: &mut Extensions) {
        self.0.act_as_nobody(extensions);
    }

    fn csrf_token(&self, parts: &Parts) -> Option<CsrfToken> {
        self.0.csrf_token(parts)
    }

    #[cfg(feature = "oauth")]
    fn check_for_consent(&self) -> Result<(), &'static str> {
        self.0.check_for_consent()
    }
}
