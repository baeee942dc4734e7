//! A user of the app, as far as this library needs to know one.

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::SystemTime;

use crate::secret::Digest;

/// A user, as a [`Host`](crate::Host) describes one.
#[derive(Clone)]
pub struct Account {
    id: String,
    epoch: Digest,
    email: Option<String>,
    phone: Option<String>,
    signed_in_at: Option<SystemTime>,
    record: Option<Arc<dyn Any + Send + Sync>>,
}

impl Account {
    /// `epoch` is any value that changes when the user changes their password or signs out other
    /// devices, such as the password's hash. A change ends the user's grants and agents. Only its
    /// digest is kept.
    pub fn new(id: impl ToString, epoch: impl AsRef<[u8]>) -> Self {
        Self {
            id: id.to_string(),
            epoch: Digest::of(epoch),
            email: None,
            phone: None,
            signed_in_at: None,
            record: None,
        }
    }

    /// An address that the user has proved to be theirs.
    #[must_use]
    pub fn with_verified_email(mut self, email: impl Into<String>) -> Self {
        self.email = Some(email.into());
        self
    }

    /// A phone number that the user has proved to be theirs.
    #[must_use]
    pub fn with_verified_phone(mut self, phone: impl Into<String>) -> Self {
        self.phone = Some(phone.into());
        self
    }

    /// When the user last entered their credentials in this browser session.
    #[must_use]
    pub fn with_sign_in_time(mut self, time: SystemTime) -> Self {
        self.signed_in_at = Some(time);
        self
    }

    /// Attaches the app's own user, so that [`Host::act_as`](crate::Host::act_as) need not load
    /// it a second time.
    #[must_use]
    pub fn with_record(mut self, record: impl Any + Send + Sync) -> Self {
        self.record = Some(Arc::new(record));
        self
    }

    /// The user's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The address given to [`with_verified_email`](Self::with_verified_email).
    pub fn verified_email(&self) -> Option<&str> {
        self.email.as_deref()
    }

    /// The number given to [`with_verified_phone`](Self::with_verified_phone).
    pub fn verified_phone(&self) -> Option<&str> {
        self.phone.as_deref()
    }

    /// The time given to [`with_sign_in_time`](Self::with_sign_in_time).
    pub fn signed_in_at(&self) -> Option<SystemTime> {
        self.signed_in_at
    }

    /// The value given to [`with_record`](Self::with_record), if it is a `T`.
    pub fn record<T: Any>(&self) -> Option<&T> {
        self.record.as_deref()?.downcast_ref()
    }

    /// The SHA-256 digest of the epoch.
    pub fn epoch_digest(&self) -> &[u8; 32] {
        self.epoch.as_bytes()
    }
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Account")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}
