use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;

use super::{CallerResolver, ResolveContext, ResolveError};
use crate::caller::ToolCaller;
use crate::refusal::Refusal;
use crate::site::Site;

/// An endpoint's resolvers, in the order they are asked.
pub(crate) struct Resolvers {
    pub(crate) list: Vec<Arc<dyn CallerResolver>>,
    /// For the resolvers and the account's look-up together.
    pub(crate) timeout: Duration,
}

pub(crate) enum Unresolved {
    Invalid(&'static str),
    Unavailable(Refusal),
}

impl Resolvers {
    pub(crate) async fn resolve(
        &self,
        token: &str,
        ctx: &ResolveContext<'_>,
    ) -> Result<ToolCaller, Unresolved> {
        self.bounded(async {
            for resolver in &self.list {
                match resolver.resolve(token, ctx).await {
                    Err(ResolveError::NotMine) => {}
                    answer => return load_account(ctx.site, answer?).await,
                }
            }
            Err(ResolveError::NotMine)
        })
        .await
    }

    /// Runs a check so that neither a hang nor a panic in it goes unanswered.
    pub(crate) async fn bounded(
        &self,
        check: impl Future<Output = Result<ToolCaller, ResolveError>>,
    ) -> Result<ToolCaller, Unresolved> {
        let check = AssertUnwindSafe(check).catch_unwind();
        let cause = match tokio::time::timeout(self.timeout, check).await {
            Ok(Ok(Ok(caller))) => return Ok(caller),
            Ok(Ok(Err(ResolveError::NotMine))) => {
                return Err(Unresolved::Invalid("the token is not known here"));
            }
            Ok(Ok(Err(ResolveError::Invalid(reason)))) => return Err(Unresolved::Invalid(reason)),
            Ok(Ok(Err(ResolveError::Unavailable(cause)))) => cause,
            Ok(Err(_)) => "a resolver panicked".to_owned(),
            Err(_) => "no answer within resolver_timeout".to_owned(),
        };
        Err(Unresolved::Unavailable(Refusal::unavailable(
            "the token check",
            cause,
        )))
    }
}

/// Asks the app for the caller's user, so that a deleted user's token stops working.
pub(crate) async fn load_account(
    site: &Site,
    caller: ToolCaller,
) -> Result<ToolCaller, ResolveError> {
    let (Some(host), Some(id), None) = (&site.host, caller.user_id_ref(), caller.account()) else {
        return Ok(caller);
    };
    match host.account(id).await? {
        Some(account) => Ok(caller.with_account(account)),
        None => Err(ResolveError::Invalid("the token's user does not exist")),
    }
}
