use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::BoxError;
use futures_util::future::BoxFuture;

use super::audit::Audit;
use super::keys::{KeySettings, SigningKey};
use super::store::MIGRATIONS;
use super::{AgentAuditEvent, AgentClaimed, AssertedUser, IdentityType, TrustedIssuer};
use crate::account::Account;
use crate::db::{Database, DatabaseError};
use crate::fetch::{Fetcher, HttpFetcher};
use crate::limit::CallLimit;
use crate::oauth::Page;
use crate::scope::{Scope, declared_scopes};

const HOUR: Duration = Duration::from_secs(3600);

pub(super) type Callback<In, Out> =
    Box<dyn Fn(In) -> BoxFuture<'static, Result<Out, BoxError>> + Send + Sync>;

/// Lets agents register by themselves under auth.md, and users claim them. Add it with
/// `AgentsConfig::agent_auth`, beside the OAuth server, whose database and token endpoint it uses.
#[must_use]
pub struct AgentAuth {
    pub(super) enabled: Vec<IdentityType>,
    pub(super) trusted: Vec<TrustedIssuer>,
    pub(super) pre_claim_scopes: Vec<Scope>,
    pub(super) post_claim_scopes: Vec<Scope>,
    pub(super) max_auth_age: Duration,
    pub(super) registration_window: Duration,
    pub(super) user_code_lifetime: Duration,
    pub(super) max_user_code_failures: u32,
    pub(super) assertion_lifetime: Duration,
    /// Per address, then per application.
    pub(super) limits: HashMap<IdentityType, [CallLimit; 2]>,
    pub(super) provision: Option<Callback<AssertedUser, Option<Account>>>,
    pub(super) route_prefix: String,
    pub(super) document_path: String,
    pub(super) claim_page: Option<Page>,
    pub(super) service_name: Option<String>,
    pub(super) key_set_cache: RangeInclusive<Duration>,
    pub(super) key_fetch: Arc<dyn Fetcher>,
    pub(super) keys: KeySettings,
    pub(super) event_delivery_timeout: Duration,
    pub(super) claim_listeners: Vec<Callback<AgentClaimed, ()>>,
    pub(super) audit: Audit,
}

impl Default for AgentAuth {
    fn default() -> Self {
        Self {
            enabled: vec![IdentityType::Anonymous, IdentityType::ServiceAuth],
            trusted: Vec::new(),
            pre_claim_scopes: Vec::new(),
            post_claim_scopes: declared_scopes(),
            max_auth_age: HOUR,
            registration_window: 24 * HOUR,
            user_code_lifetime: Duration::from_secs(600),
            max_user_code_failures: 5,
            assertion_lifetime: 30 * 24 * HOUR,
            limits: HashMap::from([
                (IdentityType::Anonymous, [5, 100].map(CallLimit::per_hour)),
                (IdentityType::ServiceAuth, [5, 100].map(CallLimit::per_hour)),
                (
                    IdentityType::IdentityAssertion,
                    [60, 1000].map(CallLimit::per_hour),
                ),
            ]),
            provision: None,
            route_prefix: "/agent".to_owned(),
            document_path: "/auth.md".to_owned(),
            claim_page: None,
            service_name: None,
            key_set_cache: Duration::from_secs(600)..=24 * HOUR,
            key_fetch: Arc::new(HttpFetcher::plain()),
            keys: KeySettings::default(),
            event_delivery_timeout: Duration::from_secs(60),
            claim_listeners: Vec::new(),
            audit: Audit::default(),
        }
    }
}

impl AgentAuth {
    /// Accepts `anonymous` and `service_auth` registrations.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates the four tables. This also runs by itself at boot, and is safe from several nodes.
    pub async fn migrate(database: &Database) -> Result<(), DatabaseError> {
        MIGRATIONS.run(database).await
    }

    /// Accepts registrations of this type.
    pub fn enable(self, kind: IdentityType) -> Self {
        let mut config = self.disable(kind);
        config.enabled.push(kind);
        config
    }

    /// Refuses new registrations of this type.
    pub fn disable(mut self, kind: IdentityType) -> Self {
        self.enabled.retain(|enabled| *enabled != kind);
        self
    }

    /// Adds a provider to the trust list. Its agents stop working if it is taken off.
    pub fn trust(mut self, issuer: TrustedIssuer) -> Self {
        self.trusted.push(issuer);
        self
    }

    /// What an anonymous agent holds until it is claimed. Nothing by default.
    pub fn pre_claim_scopes(mut self, scopes: impl IntoIterator<Item = Scope>) -> Self {
        self.pre_claim_scopes = scopes.into_iter().collect();
        self
    }

    /// What a claimed agent holds. Every declared scope by default. Taking a scope away applies
    /// to all agents at once; adding one reaches only those that register later.
    pub fn post_claim_scopes(mut self, scopes: impl IntoIterator<Item = Scope>) -> Self {
        self.post_claim_scopes = scopes.into_iter().collect();
        self
    }

    /// How long ago an ID-JAG's user may have signed in at the provider. One hour by default.
    pub fn max_auth_age(mut self, age: Duration) -> Self {
        self.max_auth_age = age;
        self
    }

    /// How long a registration waits for a claim. 24 hours by default.
    pub fn registration_window(mut self, window: Duration) -> Self {
        self.registration_window = window;
        self
    }

    /// How long a claim's link and code last. Ten minutes by default.
    pub fn user_code_lifetime(mut self, lifetime: Duration) -> Self {
        self.user_code_lifetime = lifetime;
        self
    }

    /// How many wrong codes end a claim attempt. Five by default.
    pub fn max_user_code_failures(mut self, failures: u32) -> Self {
        self.max_user_code_failures = failures;
        self
    }

    /// How long a claimed agent's identity assertion lasts. 30 days by default.
    pub fn assertion_lifetime(mut self, lifetime: Duration) -> Self {
        self.assertion_lifetime = lifetime;
        self
    }

    /// Limits registrations of one type. By default that is 5 and 100 an hour for `anonymous`
    /// and for `service_auth`, and 60 and 1000 for ID-JAGs.
    pub fn registration_limit(
        mut self,
        kind: IdentityType,
        per_address: CallLimit,
        per_application: CallLimit,
    ) -> Self {
        self.limits.insert(kind, [per_address, per_application]);
        self
    }

    /// Creates the user of an ID-JAG that matches nobody, or refuses with `None`. The agent acts
    /// for that account with no claim, so answer only a new one. Without this, such an ID-JAG is refused.
    pub fn provision_users<F>(
        mut self,
        create: impl Fn(AssertedUser) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Option<Account>, BoxError>> + Send + 'static,
    {
        self.provision = Some(Box::new(move |user| Box::pin(create(user))));
        self
    }

    /// Where the routes go. `/agent` by default.
    pub fn route_prefix(mut self, prefix: impl Into<String>) -> Self {
        self.route_prefix = prefix.into();
        self
    }

    /// Where agents read the instructions. `/auth.md` by default.
    pub fn document_path(mut self, path: impl Into<String>) -> Self {
        self.document_path = path.into();
        self
    }

    /// Moves the default claim page, from `/claim` under the route prefix.
    pub fn claim_page(mut self, path: impl Into<String>) -> Self {
        self.claim_page = Some(Page::new(path.into(), false));
        self
    }

    /// Sends users to a claim page of the app's own, built on [`AgentClaims`](crate::AgentClaims).
    pub fn custom_claim_page(mut self, path: impl Into<String>) -> Self {
        self.claim_page = Some(Page::new(path.into(), true));
        self
    }

    /// What `/auth.md` calls the app. `APP_NAME` by default.
    pub fn service_name(mut self, name: impl Into<String>) -> Self {
        self.service_name = Some(name.into());
        self
    }

    /// The bounds within which a provider's `Cache-Control` decides how long its keys are kept.
    /// Ten minutes to 24 hours by default.
    pub fn key_set_cache(mut self, lifetime: RangeInclusive<Duration>) -> Self {
        self.key_set_cache = lifetime;
        self
    }

    /// Fetches providers' keys through `fetcher`.
    pub fn key_fetch(mut self, fetcher: impl Fetcher) -> Self {
        self.key_fetch = Arc::new(fetcher);
        self
    }

    /// The P-256 key that signs identity assertions, in place of `AGENT_AUTH_KEY_ID` and
    /// `AGENT_AUTH_PRIVATE_KEY`.
    pub fn signing_key(mut self, kid: impl AsRef<str>, pem: impl AsRef<str>) -> Self {
        self.keys.current = Some(SigningKey::new(kid.as_ref(), pem.as_ref()));
        self
    }

    /// A key that signs no more, and verifies what it signed until that has expired. It stands in
    /// for the `AGENT_AUTH_PREVIOUS_*` variables.
    pub fn previous_signing_key(
        mut self,
        kid: impl AsRef<str>,
        pem: impl AsRef<str>,
        rotated_out_at: SystemTime,
    ) -> Self {
        self.keys.previous = Some((SigningKey::new(kid.as_ref(), pem.as_ref()), rotated_out_at));
        self
    }

    /// How long the listeners may take over one claim event. 60 seconds by default.
    pub fn event_delivery_timeout(mut self, timeout: Duration) -> Self {
        self.event_delivery_timeout = timeout;
        self
    }

    /// Adds a listener for claims. If any listener fails, all of them get the event again.
    pub fn on_claimed<F>(
        mut self,
        listener: impl Fn(AgentClaimed) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<(), BoxError>> + Send + 'static,
    {
        self.claim_listeners
            .push(Box::new(move |event| Box::pin(listener(event))));
        self
    }

    /// Adds a listener for audit events. It runs within the request, so it must not block.
    pub fn on_audit(mut self, listener: impl Fn(&AgentAuditEvent) + Send + Sync + 'static) -> Self {
        self.audit.0.push(Box::new(listener));
        self
    }
}
