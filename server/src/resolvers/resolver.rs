use std::sync::Arc;

use async_trait::async_trait;

use crate::account::Account;
use crate::caller::ToolCaller;
use crate::host::HostError;
use crate::site::Site;

/// Turns a bearer token into a caller. An endpoint asks its resolvers in order.
#[async_trait]
pub trait CallerResolver: Send + Sync + 'static {
    /// The caller that `token` stands for.
    async fn resolve(
        &self,
        token: &str,
        ctx: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError>;

    /// The issuers that clients get such tokens from, for the protected resource metadata.
    fn authorization_servers(&self) -> Vec<String> {
        Vec::new()
    }

    /// Runs once at boot. An error stops the boot, and should say what to write instead.
    fn check(&self, _ctx: &ResolveContext<'_>) -> Result<(), String> {
        Ok(())
    }
}

#[async_trait]
impl<T: CallerResolver + ?Sized> CallerResolver for Arc<T> {
    async fn resolve(
        &self,
        token: &str,
        ctx: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError> {
        T::resolve(self, token, ctx).await
    }

    fn authorization_servers(&self) -> Vec<String> {
        T::authorization_servers(self)
    }

    fn check(&self, ctx: &ResolveContext<'_>) -> Result<(), String> {
        T::check(self, ctx)
    }
}

/// Where a token was presented.
pub struct ResolveContext<'a> {
    /// The endpoint's URL. Refuse a token that was issued for another.
    pub resource: &'a str,
    pub(crate) site: &'a Site,
}

impl ResolveContext<'_> {
    /// The app's users whose `field` has this value, by [`Host::find`](crate::Host::find).
    pub async fn find_users(&self, field: &str, value: &str) -> Result<Vec<Account>, ResolveError> {
        let host = self.site.host.as_ref();
        let host = host.ok_or_else(|| HostError::cannot_find(field))?;
        Ok(host.find(field, value).await?)
    }
}

/// Why a resolver gave no caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResolveError {
    /// Not this resolver's token: ask the next.
    NotMine,
    /// This resolver's token, but not good: 401 `invalid_token`. The client reads the reason.
    Invalid(&'static str),
    /// The token could not be checked: 503. The cause is logged, so keep the token out of it.
    Unavailable(String),
}

impl From<HostError> for ResolveError {
    fn from(error: HostError) -> Self {
        Self::Unavailable(error.to_string())
    }
}
