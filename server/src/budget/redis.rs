//! Counts that several nodes share, in Redis.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use axum::BoxError;
use futures_util::future::{BoxFuture, FutureExt, Shared};
use redis::aio::MultiplexedConnection;
use redis::io::tcp::TcpSettings;
use redis::{
    AsyncConnectionConfig, Client, ConnectionAddr, IntoConnectionInfo, RedisResult, Script,
    ScriptInvocation,
};

use super::{BudgetStore, LONGEST_WINDOW, Verdict};
use crate::limit::CallLimit;

/// The longest wait for a connection, and for an answer.
const WAIT: Duration = Duration::from_secs(1);

/// A connection that is open or being opened. Calls that need it meanwhile share the one attempt.
type Connection = Shared<BoxFuture<'static, RedisResult<MultiplexedConnection>>>;

/// Counts budgets in Redis 5 or later, so that all nodes share them. Pass it to
/// [`AgentsConfig::budget_store`](crate::AgentsConfig::budget_store).
///
/// While Redis is down or silent, counted requests get 503. The next one connects again.
pub struct RedisBudgets {
    client: Client,
    /// Dropped after any failure. The client's own manager would keep a connection that has gone
    /// silent, or whose server has become a replica.
    connection: Mutex<Option<Connection>>,
    script: Script,
    key_prefix: String,
}

/// Redis could not be used. The text never holds the URL.
#[derive(Debug)]
pub struct RedisError(redis::RedisError);

impl RedisBudgets {
    /// Connects to a `redis://` or `rediss://` URL.
    pub async fn connect(url: &str) -> Result<Self, RedisError> {
        let budgets = Self::connect_lazy(url)?;
        let mut connection = budgets.connection().await.map_err(RedisError)?;
        let loaded = budgets.script.load_async(&mut connection).await;
        loaded.map_err(RedisError)?;
        Ok(budgets)
    }

    /// Like [`connect`](Self::connect), but only reads the URL, and connects on first use.
    pub fn connect_lazy(url: &str) -> Result<Self, RedisError> {
        let server = url.trim().into_connection_info().map_err(RedisError)?;
        if matches!(server.addr(), ConnectionAddr::TcpTls { .. }) {
            // rustls panics in a build with two providers, unless one is installed.
            _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        }
        let server = server.set_tcp_settings(TcpSettings::default().set_nodelay(true));
        Ok(Self {
            client: Client::open(server).map_err(RedisError)?,
            connection: Mutex::default(),
            script: Script::new(include_str!("spend.lua")),
            key_prefix: "suprnova".to_owned(),
        })
    }

    /// What every key starts with. The default is `suprnova`; give each app on one Redis its own.
    #[must_use]
    pub fn key_prefix(mut self, prefix: impl Into<String>) -> Self {
        self.key_prefix = prefix.into();
        self
    }

    fn slot(&self) -> MutexGuard<'_, Option<Connection>> {
        let slot = self.connection.lock();
        slot.unwrap_or_else(PoisonError::into_inner)
    }

    fn connection(&self) -> Connection {
        let open = || {
            let client = self.client.clone();
            let config = AsyncConnectionConfig::new()
                .set_connection_timeout(Some(WAIT))
                .set_response_timeout(Some(WAIT));
            let opening = async move {
                client
                    .get_multiplexed_async_connection_with_config(&config)
                    .await
            };
            opening.boxed().shared()
        };
        self.slot().get_or_insert_with(open).clone()
    }

    async fn run(&self, script: &ScriptInvocation<'_>) -> RedisResult<u64> {
        let connection = self.connection();
        let answer = async { script.invoke_async(&mut connection.clone().await?).await }.await;
        if answer.is_err() {
            self.slot().take_if(|current| current.ptr_eq(&connection));
        }
        answer
    }
}

#[async_trait]
impl BudgetStore for RedisBudgets {
    async fn spend(&self, key: &str, limit: CallLimit) -> Result<Verdict, BoxError> {
        let (calls, window) = (limit.calls(), limit.window().min(LONGEST_WINDOW));
        let Some(refill) = window.checked_div(calls) else {
            return Ok(Verdict::RetryAfter(window));
        };
        let refill = refill.as_micros().max(1);
        // A count means nothing under another limit, so a changed limit starts afresh.
        let key = format!("{}:budget:{calls}x{refill}:{key}", self.key_prefix);
        let mut script = self.script.key(key);
        script.arg(refill).arg(calls);

        let wait = match self.run(&script).await {
            // Servers close idle connections. At worst, the second try counts the call twice.
            Err(error) if error.is_connection_dropped() => self.run(&script).await,
            answer => answer,
        };
        Ok(match wait.map_err(RedisError)? {
            0 => Verdict::Allowed,
            wait => Verdict::RetryAfter(Duration::from_micros(wait)),
        })
    }
}

impl fmt::Debug for RedisBudgets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RedisBudgets")
            .field("key_prefix", &self.key_prefix)
            .finish_non_exhaustive()
    }
}

impl fmt::Display for RedisError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Redis: {}", self.0)
    }
}

impl std::error::Error for RedisError {}
