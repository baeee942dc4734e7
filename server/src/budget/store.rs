use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use axum::BoxError;

use crate::limit::CallLimit;

/// Whether a call fits its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It does, and has been counted.
    Allowed,
    /// It does not, and one will after this long.
    RetryAfter(Duration),
}

/// Counts budgets somewhere that several nodes share. Without one, each node counts in memory.
#[async_trait]
pub trait BudgetStore: Send + Sync + 'static {
    /// Atomically counts one call against `key`.
    ///
    /// An error, or no answer in two seconds, refuses the call with 503.
    async fn spend(&self, key: &str, limit: CallLimit) -> Result<Verdict, BoxError>;
}

#[async_trait]
impl<T: BudgetStore + ?Sized> BudgetStore for Arc<T> {
    async fn spend(&self, key: &str, limit: CallLimit) -> Result<Verdict, BoxError> {
        T::spend(self, key, limit).await
    }
}
