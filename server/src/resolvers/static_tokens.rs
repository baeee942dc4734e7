use std::sync::{Arc, PoisonError, RwLock};

use async_trait::async_trait;

use super::{CallerResolver, ResolveContext, ResolveError};
use crate::caller::ToolCaller;
use crate::secret::Digest;

/// Fixed bearer tokens, each with a name and the caller it stands for.
///
/// Clones share one set, so keep a clone to [`replace`](Self::replace) it without a restart.
#[derive(Clone, Debug, Default)]
pub struct StaticTokens {
    entries: Arc<RwLock<Vec<(Digest, ToolCaller)>>>,
}

impl StaticTokens {
    /// A set with no token.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a token. `name` becomes the caller's `client_id`. A blank token is ignored, so an
    /// unset variable lets nobody in.
    #[must_use]
    pub fn token(
        self,
        name: impl Into<String>,
        token: impl AsRef<str>,
        caller: ToolCaller,
    ) -> Self {
        let token = token.as_ref().trim();
        if !token.is_empty() {
            let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
            entries.push((Digest::of(token), caller.client(name)));
        }
        self
    }

    /// Swaps every token for those of `tokens`, from the next request on.
    pub fn replace(&self, tokens: Self) {
        let entries = tokens
            .entries
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        *self.entries.write().unwrap_or_else(PoisonError::into_inner) = entries;
    }
}

#[async_trait]
impl CallerResolver for StaticTokens {
    async fn resolve(
        &self,
        token: &str,
        _: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError> {
        let presented = Digest::of(token);
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        // Every entry is compared, so the time taken does not tell which one matched.
        let found = entries.iter().fold(None, |found, (digest, caller)| {
            found.or((*digest == presented).then_some(caller))
        });
        found.cloned().ok_or(ResolveError::NotMine)
    }
}
