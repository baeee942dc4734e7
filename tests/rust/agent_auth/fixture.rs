//! An app with agent accounts, its users, and a provider that it trusts.

use std::sync::{Arc, Mutex};

use axum::Json;
use serde_json::{Value, json};
use suprnova_agents::routing::get;
use suprnova_agents::testing::TestClient;
use suprnova_agents::{
    AgentAuditEvent, AgentAuth, AgentClaimed, AgentsConfig, App, Clock, Endpoint, IdentityType,
    OAuthServer, Router, SigningKey, ToolCaller, TrustedIssuer, tool,
};

use crate::issuers::fake_web::FakeWeb;
use crate::issuers::signer::Signer;
use crate::support::databases::TestDatabase;
use crate::support::scope;
use crate::support::sign_in::Users;

pub(super) const APP: &str = "https://app.example";
pub(super) const PROVIDER: &str = "https://agents.example";
pub(super) const PROVIDER_KEYS: &str = "https://agents.example/keys";
pub(super) const REGISTRATIONS: &str = "suprnova_agent_registrations";

#[tool(name = "describe_agent", description = "Tell which agent is calling.", callers = [agent])]
async fn describe_agent(caller: ToolCaller) -> Json<Value> {
    let registration = caller.registration().unwrap();
    Json(json!({
        "id": registration.id(),
        "claimed": registration.is_claimed(),
        "user": caller.user_id(),
        "scopes": caller.granted_scopes(),
    }))
}

pub(super) fn routes() -> Router {
    Router::new().route("/agents/me", get(describe_agent))
}

/// What the nodes of one app share.
pub(super) struct World {
    pub(super) database: TestDatabase,
    pub(super) clock: Clock,
    pub(super) users: Users,
    pub(super) provider: Signer,
    pub(super) web: FakeWeb,
    key: SigningKey,
    audit: Mutex<Vec<AgentAuditEvent>>,
    claims: Mutex<Vec<AgentClaimed>>,
}

pub(super) struct Node {
    pub(super) world: Arc<World>,
    pub(super) app: App,
    pub(super) client: TestClient,
}

impl World {
    pub(super) fn new(database: TestDatabase) -> Arc<Self> {
        let (provider, web) = (Signer::new("provider"), FakeWeb::default());
        web.serve(PROVIDER_KEYS, 200, provider.jwks());
        Arc::new(Self {
            database,
            clock: Clock::new(),
            users: Users::new(),
            provider,
            web,
            key: SigningKey::generate(),
            audit: Mutex::default(),
            claims: Mutex::default(),
        })
    }

    /// Only what agent auth cannot boot without.
    pub(super) fn defaults(&self) -> AgentAuth {
        AgentAuth::new().signing_key(self.key.id(), self.key.pem())
    }

    pub(super) fn agent_auth(self: &Arc<Self>) -> AgentAuth {
        let (audited, told) = (self.clone(), self.clone());
        self.defaults()
            .enable(IdentityType::IdentityAssertion)
            .trust(TrustedIssuer::new(PROVIDER, PROVIDER_KEYS, "Acme <AI>"))
            .key_fetch(self.web.clone())
            .pre_claim_scopes([scope::POSTS_READ])
            .post_claim_scopes([scope::POSTS_READ, scope::POSTS_WRITE])
            .on_audit(move |event| audited.audit.lock().unwrap().push(event.clone()))
            .on_claimed(move |event| {
                told.claims.lock().unwrap().push(event);
                async { Ok(()) }
            })
    }

    pub(super) fn oauth_server(&self) -> OAuthServer {
        OAuthServer::new().connection(self.database.open())
    }

    pub(super) fn config(&self, agent_auth: AgentAuth) -> AgentsConfig {
        AgentsConfig::new()
            .app_url(APP)
            .app_name("Blog")
            .app_env("testing")
            .host(self.users.clone())
            .clock(self.clock.clone())
            .endpoint(Endpoint::at("/mcp/other"))
            .oauth_server(self.oauth_server())
            .agent_auth(agent_auth)
    }

    pub(super) fn serve(self: &Arc<Self>, routes: Router, config: AgentsConfig) -> Node {
        let app = routes.agents(config).finish();
        Node {
            world: self.clone(),
            client: TestClient::new(app.clone()),
            app,
        }
    }

    pub(super) fn node(self: &Arc<Self>, change: impl FnOnce(AgentAuth) -> AgentAuth) -> Node {
        self.serve(routes(), self.config(change(self.agent_auth())))
    }

    pub(super) fn audit(&self) -> Vec<AgentAuditEvent> {
        self.audit.lock().unwrap().clone()
    }

    /// The `reason` of each audit event with this name.
    pub(super) fn reasons(&self, name: &str) -> Vec<String> {
        let named = self.audit().into_iter().filter(|event| event.name == name);
        named
            .map(|mut event| event.attributes.remove("reason").unwrap_or_default())
            .collect()
    }

    pub(super) fn claims(&self) -> Vec<AgentClaimed> {
        self.claims.lock().unwrap().clone()
    }
}

impl Node {
    pub(super) fn on(database: TestDatabase) -> Self {
        World::new(database).node(|auth| auth)
    }

    pub(super) async fn new() -> Self {
        Self::with(|auth| auth).await
    }

    pub(super) async fn with(change: impl FnOnce(AgentAuth) -> AgentAuth) -> Self {
        World::new(TestDatabase::sqlite().await).node(change)
    }
}
