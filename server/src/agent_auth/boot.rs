//! Checks an `AgentAuth`'s settings, and adds it to the app.

use std::sync::Arc;

use super::keys::KeyRing;
use super::service::{AgentService, Paths};
use super::store::MIGRATIONS;
use super::trust::TrustList;
use super::{AgentAuth, IdentityType, endpoints, maintenance};
use crate::limit::CallLimit;
use crate::mounts::Mounts;
use crate::oauth::{AuthorizationServer, Page, check_path};

const REQUESTS_PER_ADDRESS: CallLimit = CallLimit::per_minute(600);
const WRITES_PER_AGENT: CallLimit = CallLimit::per_minute(120);

impl AgentAuth {
    /// Mounts what agents call. The caller adds the claim page's routes.
    pub(crate) fn mount(
        self,
        oauth: &AuthorizationServer,
        mounts: &mut Mounts,
    ) -> Result<Arc<AgentService>, String> {
        let service = Arc::new(
            self.boot(oauth)
                .map_err(|fault| format!("agent_auth: {fault}"))?,
        );
        let document = service.document(oauth).map_err(|error| error.to_string())?;
        endpoints::mount(&service, document.into(), mounts);
        oauth.extend(service.clone());
        mounts.resolvers.push(service.clone());
        mounts
            .tasks
            .push(Box::pin(maintenance::start(service.clone())));
        let watcher = service.clone();
        mounts.after_unclaimed_call = Some(Box::new(move |registration_id| {
            Box::pin(watcher.clone().after_unclaimed_call(registration_id))
        }));
        mounts.services.insert(service.clone());
        Ok(service)
    }

    fn boot(self, oauth: &AuthorizationServer) -> Result<AgentService, String> {
        self.check()?;
        let site = oauth.site.clone();
        let budgets = |(kind, [per_address, per_application]): (&IdentityType, &[CallLimit; 2])| {
            let names = match kind {
                IdentityType::Anonymous => ["agent-anonymous", "agent-anonymous-all"],
                IdentityType::ServiceAuth => ["agent-service", "agent-service-all"],
                IdentityType::IdentityAssertion => ["agent-id-jag", "agent-id-jag-all"],
            };
            (
                *kind,
                [
                    site.budget(names[0], *per_address),
                    site.budget(names[1], *per_application),
                ],
            )
        };
        // Its agents cannot be revoked while the events route is off, so a provider counts only while ID-JAGs are on.
        let id_jags = self.enabled.contains(&IdentityType::IdentityAssertion);
        let trusted = if id_jags {
            self.trusted.as_slice()
        } else {
            &[]
        };
        Ok(AgentService {
            paths: self.paths(oauth)?,
            store: oauth.store.sibling(&MIGRATIONS),
            keys: KeyRing::new(
                &self.keys,
                self.assertion_lifetime.max(self.registration_window),
            )?,
            trust: TrustList::new(trusted, &self.key_fetch, &self.key_set_cache)?,
            registration_budgets: self.limits.iter().map(budgets).collect(),
            request_budget: site.budget("agent-request", REQUESTS_PER_ADDRESS),
            agent_budget: site.budget("agent-write", WRITES_PER_AGENT),
            access_token_lifetime: oauth.access_token_lifetime,
            config: self,
            site,
        })
    }

    fn check(&self) -> Result<(), String> {
        let id_jags = self.enabled.contains(&IdentityType::IdentityAssertion);
        if id_jags && self.trusted.is_empty() {
            return Err(
                "ID-JAGs are on, and no provider is trusted. Add `.trust(TrustedIssuer::new(..))`."
                    .into(),
            );
        }
        if !id_jags && !self.trusted.is_empty() {
            tracing::warn!(
                "AgentAuth's trust list has no effect without `.enable(IdentityType::IdentityAssertion)`"
            );
        }
        let amounts = [
            ("assertion_lifetime", self.assertion_lifetime.as_secs()),
            (
                "event_delivery_timeout",
                self.event_delivery_timeout.as_millis() as u64,
            ),
            ("max_auth_age", self.max_auth_age.as_secs()),
            ("max_user_code_failures", self.max_user_code_failures.into()),
            ("registration_window", self.registration_window.as_secs()),
            ("user_code_lifetime", self.user_code_lifetime.as_secs()),
        ];
        match amounts.into_iter().find(|(_, amount)| *amount == 0) {
            Some((name, _)) => Err(format!(
                "{name} is too small for anything to succeed. Raise it, or leave it at its default."
            )),
            None => Ok(()),
        }
    }

    fn paths(&self, oauth: &AuthorizationServer) -> Result<Paths, String> {
        let under = |rest: &str| format!("{}{rest}", self.route_prefix.trim_end_matches('/'));
        let default = || Page::new(under("/claim"), false);
        let claim_page = self.claim_page.clone().unwrap_or_else(default);
        check_path("route_prefix", &under("/"))?;
        check_path("document_path", &self.document_path)?;
        check_path("the claim page", &claim_page.path)?;
        Ok(Paths {
            document: self.document_path.clone(),
            identity: under("/identity"),
            claim: under("/identity/claim"),
            events: under("/event/notify"),
            public_claim_page: oauth.page_path(&claim_page),
            claim_page,
        })
    }
}
