//! An app's users, whose passwords a test can change.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, UNIX_EPOCH};

use axum::http::request::Parts;
use suprnova_agents::{Account, Clock, Host, HostError};

/// `ann` and `bob`, with verified addresses at example.com. `TestClient::acting_as` signs one in.
#[derive(Clone)]
pub(crate) struct Users(Arc<Mutex<Table>>);

struct Table {
    by_id: HashMap<String, Account>,
    is_down: bool,
}

fn account(id: &str, password: &str) -> Account {
    Account::new(id, password).with_verified_email(format!("{id}@example.com"))
}

impl Users {
    pub(crate) fn new() -> Self {
        let users = ["ann", "bob"].map(|id| (id.to_owned(), account(id, "first password")));
        Self(Arc::new(Mutex::new(Table {
            by_id: users.into(),
            is_down: false,
        })))
    }

    pub(crate) fn change_password(&self, id: &str) {
        let changed = account(id, &fastrand::u64(..).to_string());
        self.table().by_id.insert(id.to_owned(), changed);
    }

    /// Notes that the user has just entered their password.
    pub(crate) fn sign_in(&self, id: &str, clock: &Clock) {
        let now = UNIX_EPOCH + Duration::from_millis(clock.now_ms() as u64);
        let mut table = self.table();
        let user = table.by_id.get_mut(id).unwrap();
        *user = user.clone().with_sign_in_time(now);
    }

    pub(crate) fn put(&self, account: Account) {
        self.table().by_id.insert(account.id().to_owned(), account);
    }

    pub(crate) fn delete(&self, id: &str) {
        self.table().by_id.remove(id);
    }

    pub(crate) fn set_down(&self, is_down: bool) {
        self.table().is_down = is_down;
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.0.lock().unwrap()
    }
}

impl Host for Users {
    async fn viewer(&self, _: &mut Parts) -> Result<Option<Account>, HostError> {
        Ok(None)
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        match &*self.table() {
            Table { is_down: true, .. } => Err(HostError::new("the users table is locked")),
            Table { by_id, .. } => Ok(by_id.get(id).cloned()),
        }
    }

    async fn find(&self, field: &str, value: &str) -> Result<Vec<Account>, HostError> {
        let matches = |user: &&Account| match field {
            "email" => user
                .verified_email()
                .is_some_and(|email| email.eq_ignore_ascii_case(value)),
            _ => user.verified_phone() == Some(value),
        };
        Ok(self
            .table()
            .by_id
            .values()
            .filter(matches)
            .cloned()
            .collect())
    }
}
