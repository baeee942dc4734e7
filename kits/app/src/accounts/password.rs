//! Argon2 hashes, made off the async threads and a few at a time.

use std::sync::Arc;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::error::{AppError, Result};

/// Each hash takes 19 MiB while it runs.
const AT_ONCE: usize = 4;

#[derive(Clone)]
pub(super) struct Hasher(Arc<Semaphore>);

impl Hasher {
    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(AT_ONCE)))
    }

    pub(super) async fn hash(&self, password: &str) -> Result<String> {
        let password = password.to_owned();
        let hash = self.run(move || Argon2::default().hash_password(password.as_bytes()));
        Ok(hash.await?.map_err(AppError::internal)?.to_string())
    }

    pub(super) async fn verify(&self, password: &str, hash: &str) -> Result<bool> {
        let password = password.to_owned();
        let hash = PasswordHash::new(hash).map_err(AppError::internal)?;
        let check = self.run(move || Argon2::default().verify_password(password.as_bytes(), &hash));
        Ok(check.await?.is_ok())
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let turn = self.0.clone().acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        done.await.map_err(AppError::internal)
    }
}

pub(super) fn check_strength(password: &str) -> Result<()> {
    match password.chars().count() {
        8..=200 => Ok(()),
        _ => Err(AppError::invalid("password", "Use 8 to 200 characters.")),
    }
}
