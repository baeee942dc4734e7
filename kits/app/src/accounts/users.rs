//! The users table, as axum-login's backend.

use std::fmt;

use axum::http::StatusCode;
use axum_login::{AuthUser, AuthnBackend};
use sqlx::any::AnyRow;
use sqlx::{AnyPool, FromRow, Row};

use super::password::Hasher;
use crate::database::now;
use crate::error::{AppError, Result};
use crate::secret::random_token;

const TRIES_A_MINUTE: i64 = 10;

/// A person's account.
#[derive(Clone)]
pub struct User {
    /// The row's id.
    pub id: i64,
    pub(crate) email: String,
    pub(crate) verified_at: Option<i64>,
    password_hash: String,
    /// A new value ends the user's sessions, OAuth grants and agents.
    epoch: String,
}

/// Every account.
#[derive(Clone)]
pub struct Users {
    pub(super) pool: AnyPool,
    hasher: Hasher,
}

impl Users {
    pub(crate) fn new(pool: AnyPool) -> Self {
        let hasher = Hasher::new();
        Self { pool, hasher }
    }

    /// The account with this address, in any letter case.
    pub async fn find(&self, email: &str) -> Result<Option<User>> {
        if email.contains('\0') {
            return Ok(None);
        }
        let query = sqlx::query_as("SELECT * FROM users WHERE email = $1");
        Ok(query.bind(tidy(email)).fetch_optional(&self.pool).await?)
    }

    /// Makes an unverified account, or returns `None` if the address has one.
    pub async fn create(&self, email: &str, password: &str) -> Result<Option<User>> {
        let query = sqlx::query_as(
            "INSERT INTO users (email, password_hash, epoch, created_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT (email) DO NOTHING RETURNING *",
        )
        .bind(tidy(email))
        .bind(self.hasher.hash(password).await?)
        .bind(random_token())
        .bind(now());
        Ok(query.fetch_all(&self.pool).await?.pop())
    }

    /// Records that the user has proved their address.
    pub async fn mark_verified(&self, user: &User) -> Result<()> {
        sqlx::query("UPDATE users SET verified_at = $2, link_digest = NULL WHERE id = $1")
            .bind(user.id)
            .bind(now())
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// Ends every session, grant and agent of the user, and sets a new password if one is given.
    /// A request that was signed in before another such change is refused, so it cannot undo that one.
    pub async fn renew(&self, user: &User, password: Option<&str>) -> Result<User> {
        let hash = match password {
            Some(password) => Some(self.hasher.hash(password).await?),
            None => None,
        };
        let query = sqlx::query_as(
            "UPDATE users SET epoch = $2, password_hash = COALESCE($3, password_hash)
             WHERE id = $1 AND epoch = $4 RETURNING *",
        );
        let query = query
            .bind(user.id)
            .bind(random_token())
            .bind(hash)
            .bind(&user.epoch);
        let renewed = query.fetch_all(&self.pool).await?.pop();
        renewed.ok_or_else(|| {
            AppError::new(
                StatusCode::UNAUTHORIZED,
                "You were signed out. Sign in again.",
            )
        })
    }

    /// Whether `password` is the user's. It counts no try, so keep it away from requests.
    pub async fn hash_matches(&self, user: &User, password: &str) -> Result<bool> {
        self.hasher.verify(password, &user.password_hash).await
    }

    /// Whether `password` is the user's. Wrong guesses are limited, on all nodes together.
    pub(crate) async fn has_password(&self, user: &User, password: &str) -> Result<bool> {
        // Counted before the check, so that guesses sent at once are counted too.
        let counted = sqlx::query(
            "UPDATE users SET tries = CASE WHEN tries_minute = $2 THEN tries + 1 ELSE 1 END,
                tries_minute = $2
             WHERE id = $1 AND (tries_minute <> $2 OR tries < $3)",
        );
        let counted = counted.bind(user.id).bind(now() / 60).bind(TRIES_A_MINUTE);
        if counted.execute(&self.pool).await?.rows_affected() == 0 {
            let message = "Too many wrong passwords. Wait a minute, then try again.";
            return Err(AppError::new(StatusCode::TOO_MANY_REQUESTS, message));
        }
        let right = self.hash_matches(user, password).await?;
        if right {
            let forgive = sqlx::query("UPDATE users SET tries = tries - 1 WHERE id = $1");
            forgive.bind(user.id).execute(&self.pool).await?;
        }
        Ok(right)
    }
}

impl AuthnBackend for Users {
    type User = User;
    /// An address and a password.
    type Credentials = (String, String);
    type Error = AppError;

    async fn authenticate(&self, (email, password): (String, String)) -> Result<Option<User>> {
        let Some(user) = self.find(&email).await? else {
            return Ok(None);
        };
        Ok(self.has_password(&user, &password).await?.then_some(user))
    }

    async fn get_user(&self, id: &i64) -> Result<Option<User>> {
        let query = sqlx::query_as("SELECT * FROM users WHERE id = $1");
        Ok(query.bind(id).fetch_optional(&self.pool).await?)
    }
}

impl AuthUser for User {
    type Id = i64;

    fn id(&self) -> i64 {
        self.id
    }

    fn session_auth_hash(&self) -> &[u8] {
        self.epoch.as_bytes()
    }
}

impl FromRow<'_, AnyRow> for User {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            email: row.try_get("email")?,
            verified_at: row.try_get("verified_at")?,
            password_hash: row.try_get("password_hash")?,
            epoch: row.try_get("epoch")?,
        })
    }
}

impl fmt::Debug for User {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "User({})", self.id)
    }
}

fn tidy(email: &str) -> String {
    email.trim().to_lowercase()
}
