use std::sync::Arc;

use async_trait::async_trait;
use serde_json::Value;

use crate::resolvers::ResolveError;

/// Tells what a token states, for [`OutsideIssuer::with_verifier`](crate::OutsideIssuer::with_verifier).
#[async_trait]
pub trait TokenVerifier: Send + Sync + 'static {
    /// The claims of a genuine token, as a JSON object with a JWT's names: `sub`, `aud`, `exp`,
    /// `scope`. Their audience, expiry, issuer and user are checked afterwards.
    ///
    /// Answer [`ResolveError::NotMine`] for a token that is not known.
    async fn verify(&self, token: &str) -> Result<Value, ResolveError>;

    /// Runs once at boot. An error stops the boot, and should say what to write instead.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

#[async_trait]
impl<T: TokenVerifier + ?Sized> TokenVerifier for Arc<T> {
    async fn verify(&self, token: &str) -> Result<Value, ResolveError> {
        T::verify(self, token).await
    }

    fn check(&self) -> Result<(), String> {
        T::check(self)
    }
}
