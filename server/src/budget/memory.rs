//! One node's counts: governor's rate algorithm over a table of bounded size.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher, RandomState};
use std::num::NonZeroU32;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use governor::clock::{Clock, MonotonicClock};
use governor::middleware::NoOpMiddleware;
use governor::nanos::Nanos;
use governor::state::StateStore;
use governor::{Quota, RateLimiter};

use super::{LONGEST_WINDOW, Subject, Verdict};

/// Subjects with a budget in use at one time. This many fill a 2 MiB table.
const MAX_SUBJECTS: usize = 100_000;
const FIRST_SWEEP_AT: usize = 1024;
const SWEEP_PAUSE_WHEN_FULL: Duration = Duration::from_secs(1);

pub(super) struct MemoryBudget {
    limiter: RateLimiter<Key, Table, MonotonicClock, NoOpMiddleware<Instant>>,
    hasher: RandomState,
}

/// A keyed hash of the subject, so that a long id costs no more memory than a short one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    hash: u64,
    is_guest: bool,
}

impl MemoryBudget {
    pub(super) fn new(calls: NonZeroU32, window: Duration) -> Self {
        let refill = (window.min(LONGEST_WINDOW) / calls.get()).max(Duration::from_nanos(1));
        let quota = Quota::with_period(refill).expect("the period is not zero");
        let table = Table {
            started: Instant::now(),
            guests: Mutex::default(),
            callers: Mutex::default(),
        };
        Self {
            limiter: RateLimiter::new(quota.allow_burst(calls), table, MonotonicClock),
            hasher: RandomState::new(),
        }
    }

    pub(super) fn spend(&self, subject: Subject<'_>) -> Verdict {
        let key = Key {
            hash: self.hasher.hash_one(subject),
            is_guest: matches!(subject, Subject::Network(_) | Subject::Everyone),
        };
        match self.limiter.check_key(&key) {
            Ok(()) => Verdict::Allowed,
            Err(until) => Verdict::RetryAfter(until.wait_time_from(MonotonicClock.now())),
        }
    }
}

/// Guests are kept apart, so that no number of addresses crowds out a signed-in caller.
struct Table {
    started: Instant,
    guests: Mutex<Counts>,
    callers: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    /// When each subject's budget is full again.
    refilled_at: HashMap<u64, Option<Nanos>, BuildHasherDefault<AlreadyHashed>>,
    /// The one budget that newcomers share while the table is full.
    overflow: Option<Nanos>,
    sweep_at: usize,
    swept: Duration,
}

#[derive(Default)]
struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, byte| hash << 8 | u64::from(*byte));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Counts {
    fn slot(&mut self, hash: u64, started: Instant) -> &mut Option<Nanos> {
        if self.refilled_at.len() >= self.sweep_at && !self.refilled_at.contains_key(&hash) {
            self.sweep(started.elapsed());
            if self.refilled_at.len() >= MAX_SUBJECTS {
                return &mut self.overflow;
            }
        }
        self.refilled_at.entry(hash).or_default()
    }

    /// Forgets the subjects whose budget is full again, which changes no verdict.
    fn sweep(&mut self, now: Duration) {
        if self.sweep_at == MAX_SUBJECTS && now < self.swept + SWEEP_PAUSE_WHEN_FULL {
            return;
        }
        self.refilled_at
            .retain(|_, at| at.is_some_and(|at| Duration::from(at) > now));
        self.sweep_at = (self.refilled_at.len() * 2).clamp(FIRST_SWEEP_AT, MAX_SUBJECTS);
        self.swept = now;
    }
}

impl StateStore for Table {
    type Key = Key;

    fn measure_and_replace<T, F, E>(&self, key: &Key, measure: F) -> Result<T, E>
    where
        F: Fn(Option<Nanos>) -> Result<(T, Nanos), E>,
    {
        let counts = if key.is_guest {
            &self.guests
        } else {
            &self.callers
        };
        let mut counts = counts.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = counts.slot(key.hash, self.started);
        let (outcome, next) = measure(*slot)?;
        *slot = Some(next);
        Ok(outcome)
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    fn guest(number: usize) -> Subject<'static> {
        Subject::Network(Ipv4Addr::from_bits(number as u32).into())
    }

    #[test]
    fn a_full_table_stays_bounded_and_still_limits_everyone() {
        let budget = MemoryBudget::new(NonZeroU32::MIN, Duration::from_secs(3600));
        for number in 0..=MAX_SUBJECTS {
            assert_eq!(budget.spend(guest(number)), Verdict::Allowed);
        }
        assert_ne!(budget.spend(guest(0)), Verdict::Allowed);
        assert_ne!(budget.spend(guest(MAX_SUBJECTS + 1)), Verdict::Allowed);
        assert_eq!(budget.spend(Subject::User("7")), Verdict::Allowed);
        let table = budget.limiter.into_state_store();
        assert_eq!(table.guests.lock().unwrap().refilled_at.len(), MAX_SUBJECTS);
    }

    #[test]
    fn refilled_budgets_are_forgotten() {
        let budget = MemoryBudget::new(NonZeroU32::MIN, Duration::from_nanos(1));
        (0..10 * FIRST_SWEEP_AT).for_each(|number| _ = budget.spend(guest(number)));
        let table = budget.limiter.into_state_store();
        assert!(table.guests.lock().unwrap().refilled_at.len() <= FIRST_SWEEP_AT);
    }
}
