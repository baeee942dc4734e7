//! A tool of each kind, as a handler and as a Live action. Each records for whom it ran.

use axum::extract::State;
use axum::http::header::COOKIE;
use axum::http::request::Parts;
use axum::response::Html;
use suprnova_agents::live::{Live, LiveComponent, LiveConfig, LiveError, island, live};
use suprnova_agents::routing::{get, post};
use suprnova_agents::{
    Account, AgentAuth, AgentsConfig, App, Clock, Database, Endpoint, Gate, Host, HostError,
    IdentityType, LiveMountRequest, OutsideIssuer, Router, SigningKey, StaticTokens, ToolCaller,
    TrustedIssuer, tool,
};

use crate::issuers::fake_web::FakeWeb;
use crate::issuers::signer::Signer;
use crate::lifecycles::steps::{Steps, UNLIMITED, oauth_server};
use crate::support::blog::{APP_URL, Runs, search, writer};
use crate::support::scope;
use crate::support::sign_in::Users;

pub(super) const ISSUER: &str = "https://issuer.example";
const KEYS: &str = "https://issuer.example/keys";

pub(super) struct Kind {
    /// The handler's path and the action's name.
    pub(super) route: &'static str,
    pub(super) handler: &'static str,
    pub(super) action: &'static str,
}

#[derive(LiveComponent)]
#[live(name = "access", source = "<p>Access</p>")]
struct Panel {}

macro_rules! tools {
    ($($route:ident, $handler:literal, $action:literal: $callers:tt $scopes:tt;)*) => {
        pub(super) const TOOLS: [Kind; 7] =
            [$(Kind { route: stringify!($route), handler: $handler, action: $action }),*];

        $(#[tool(name = $handler, description = "Record the caller.", callers = $callers, scopes = $scopes)]
        async fn $route(State(runs): State<Runs>, caller: ToolCaller) {
            record(&runs, &caller);
        })*

        #[live]
        impl Panel {
            #[mount]
            fn mount() -> Self {
                Self {}
            }

            $(#[tool(name = $action, description = "Record the caller.", callers = $callers, scopes = $scopes, headless)]
            #[action]
            fn $route(&mut self, State(runs): State<Runs>, caller: ToolCaller) {
                record(&runs, &caller);
            })*
        }

        fn routes() -> Router<Runs> {
            Router::new()$(.route(concat!("/", stringify!($route)), post($route)))*
        }
    };
}

tools! {
    public, "for_anyone", "live_for_anyone": [public] [];
    user, "for_users", "live_for_users": [user] [];
    user_write, "for_writing_users", "live_for_writing_users": [user] [scope::POSTS_WRITE];
    agent, "for_agents", "live_for_agents": [agent] [];
    agent_write, "for_writing_agents", "live_for_writing_agents": [agent] [scope::POSTS_WRITE];
    both, "for_both", "live_for_both": [user, agent] [];
    both_write, "for_both_writing", "live_for_both_writing": [user, agent] [scope::POSTS_WRITE];
}

fn record(runs: &Runs, caller: &ToolCaller) {
    let user = caller.user_id().unwrap_or_default();
    runs.add(format!("{} {user}", caller.kind().as_str()).trim());
}

async fn page(live: Live<Runs>) -> Result<Html<String>, LiveError> {
    Ok(Html(
        island!(live, "main", Panel::mount()).await?.to_string(),
    ))
}

/// Signs in the user whom the cookie names.
struct WithCookies(Users);

impl Host for WithCookies {
    async fn viewer(&self, parts: &mut Parts) -> Result<Option<Account>, HostError> {
        let cookie = parts
            .headers
            .get(COOKIE)
            .map(|cookie| cookie.to_str().unwrap());
        self.account(cookie.unwrap_or_default().trim_start_matches("user="))
            .await
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        self.0.account(id).await
    }

    async fn find(&self, _: &str, email: &str) -> Result<Vec<Account>, HostError> {
        Ok(Vec::from_iter(
            self.account(email.trim_end_matches("@example.com")).await?,
        ))
    }
}

pub(super) struct Tested {
    pub(super) app: App,
    pub(super) steps: Steps,
    pub(super) runs: Runs,
    pub(super) users: Users,
    pub(super) clock: Clock,
    pub(super) issuer: Signer,
}

impl Tested {
    pub(super) fn new() -> Self {
        let (runs, users, clock) = (Runs::default(), Users::new(), Clock::new());
        let (issuer, web, key) = (
            Signer::new("key"),
            FakeWeb::default(),
            SigningKey::generate(),
        );
        web.serve(KEYS, 200, issuer.jwks());
        let database = Database::connect_lazy("sqlite::memory:").unwrap();
        let accounts = AgentAuth::new()
            .signing_key(key.id(), key.pem())
            .pre_claim_scopes([scope::POSTS_READ])
            .registration_limit(IdentityType::Anonymous, UNLIMITED, UNLIMITED)
            .enable(IdentityType::IdentityAssertion)
            .trust(TrustedIssuer::new(ISSUER, KEYS, "Issuer"))
            .key_fetch(web.clone());
        let tokens = StaticTokens::new().token("ann", "anns", writer("ann"));
        let config = AgentsConfig::new()
            .app_url(APP_URL)
            .app_env("testing")
            .host(WithCookies(users.clone()))
            .clock(clock.clone())
            .caller_limit(UNLIMITED)
            .address_limit(UNLIMITED)
            .request_limit(UNLIMITED)
            .endpoint(Endpoint::at("/mcp/other").tools(["search_posts"]))
            .oauth_server(oauth_server(database.clone()))
            .agent_auth(accounts)
            .resolver(tokens.token("gone", "a-deleted-users", writer("gone")))
            .resolver(OutsideIssuer::new(ISSUER, KEYS).unwrap().key_fetch(web))
            .live(
                LiveConfig::new()
                    .connection(database)
                    .instance_limit(UNLIMITED),
            )
            .gate(Gate::new().define("live:access.mount", |_, _: &LiveMountRequest| true));
        let routes = routes()
            .route("/", get(page))
            .route("/search", get(search))
            .live::<Panel>();
        let app = routes.agents(config).with_state(runs.clone()).finish();
        let steps = Steps::new(app.clone());
        Self {
            app,
            steps,
            runs,
            users,
            clock,
            issuer,
        }
    }
}
