use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::key_set::algorithm_of;
use super::{Claims, Jwt, JwtError, KeySet};
use crate::clock::{Clock, millis};
use crate::fetch::{self, Fetcher};

const MAX_BYTES: usize = 128 * 1024;
/// Anyone can send an unknown `kid`, so this bounds the requests that they can cause.
const REFETCH_INTERVAL: Duration = Duration::from_secs(30);
/// How long past their lifetime keys serve while their issuer is down.
const OUTAGE_GRACE: Duration = Duration::from_secs(24 * 3600);
/// How long a refresh may hold up tokens that the old keys can answer.
const PATIENCE: Duration = Duration::from_secs(1);

/// The keys at one URL, fetched when first needed.
pub(crate) struct KeyCache(Arc<Source>);

struct Source {
    url: String,
    fetcher: Arc<dyn Fetcher>,
    lifetime: RangeInclusive<Duration>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    keys: Option<Arc<KeySet>>,
    fresh_until: i64,
    next_fetch_at: i64,
    /// Why the last fetch failed, if it did.
    failure: Option<String>,
    flight: Option<Flight>,
}

#[derive(Clone)]
struct Flight {
    started: Instant,
    /// Closes when the fetch ends.
    ended: watch::Receiver<()>,
}

impl KeyCache {
    /// The issuer's `Cache-Control` chooses within `lifetime`.
    pub(crate) fn new(
        url: impl Into<String>,
        fetcher: Arc<dyn Fetcher>,
        lifetime: RangeInclusive<Duration>,
    ) -> Self {
        super::choose_backend();
        Self(Arc::new(Source {
            url: url.into(),
            fetcher,
            lifetime,
            state: Mutex::default(),
        }))
    }

    /// Checks the signature, and no claim.
    pub(crate) async fn verify<'t>(
        &self,
        jwt: &'t Jwt<'_>,
        clock: &Clock,
    ) -> Result<&'t Claims, JwtError> {
        algorithm_of(jwt)?;
        let (verdict, fresh) = self.verify_with_cached(jwt, clock);
        let needs_new_keys = match &verdict {
            // With no `kid`, a new key looks like a wrong signature.
            Err(JwtError::Signature) => jwt.header.kid.is_none(),
            other => other.is_err(),
        };
        if fresh && !needs_new_keys {
            return verdict;
        }
        if let Some(mut flight) = self.refresh(clock) {
            let ended = flight.ended.changed();
            if needs_new_keys {
                let _ = ended.await;
            } else {
                let _ = timeout_at(flight.started + PATIENCE, ended).await;
            }
        }
        let verdict = self.verify_with_cached(jwt, clock).0;
        match (verdict, &self.0.state().failure) {
            // The issuer may have published that key since it was last reached.
            (Err(JwtError::UnknownKey), Some(cause)) => {
                Err(JwtError::KeysUnavailable(cause.clone()))
            }
            (verdict, _) => verdict,
        }
    }

    /// Also answers whether the keys are within their lifetime.
    fn verify_with_cached<'t>(
        &self,
        jwt: &'t Jwt<'_>,
        clock: &Clock,
    ) -> (Result<&'t Claims, JwtError>, bool) {
        let (keys, overdue) = {
            let state = self.0.state();
            (state.keys.clone(), clock.now_ms() - state.fresh_until)
        };
        let keys = keys.filter(|_| overdue < millis(OUTAGE_GRACE));
        let verdict = keys.map_or(Err(JwtError::UnknownKey), |keys| keys.verify(jwt));
        (verdict, overdue < 0)
    }

    /// The fetch under way, or a new one if one is due.
    fn refresh(&self, clock: &Clock) -> Option<Flight> {
        let mut state = self.0.state();
        if state.flight.is_none() && clock.now_ms() >= state.next_fetch_at {
            let (done, ended) = watch::channel(());
            let started = Instant::now();
            state.flight = Some(Flight { started, ended });
            state.next_fetch_at = clock.after(REFETCH_INTERVAL);
            let (source, clock) = (self.0.clone(), clock.clone());
            // A task of its own, so that a client that hangs up does not end it for the others.
            tokio::spawn(async move {
                source.update(&clock).await;
                drop(done);
            });
        }
        state.flight.clone()
    }
}

impl Source {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn update(&self, clock: &Clock) {
        let fetched = self.fetch().await;
        let mut state = self.state();
        state.flight = None;
        match fetched {
            Ok((keys, lifetime)) => {
                state.keys = Some(Arc::new(keys));
                state.fresh_until = clock.after(lifetime);
                state.failure = None;
            }
            Err(cause) => {
                tracing::warn!(url = ?self.url, ?cause, "a key set could not be fetched");
                state.failure = Some(format!("{}: {cause}", self.url));
            }
        }
    }

    async fn fetch(&self) -> Result<(KeySet, Duration), String> {
        let response = fetch::get(self.fetcher.as_ref(), &self.url, MAX_BYTES).await;
        let response = response.map_err(|error| error.to_string())?;
        if response.status() != StatusCode::OK {
            return Err(format!("it answered {}", response.status()));
        }
        let document = serde_json::from_slice(response.body()).or(Err("it is not JSON"))?;
        let lifetime = fetch::freshness(response.headers(), self.lifetime.clone());
        Ok((KeySet::from_json(&document)?, lifetime))
    }
}
