use std::sync::Arc;
use std::time::Duration;

use super::clients::OAuthClient;
use super::redirect_uri::EDITOR_SCHEMES;
use super::server::MIGRATIONS;
use crate::db::{Database, DatabaseError};
use crate::fetch::{Fetcher, HttpFetcher};
use crate::limit::CallLimit;

/// An OAuth 2.1 authorization server, by which a user lets an MCP client act as them.
///
/// Its issuer is `APP_URL`, and its users are those of the app's [`Host`](crate::Host).
#[must_use]
pub struct OAuthServer {
    pub(super) connection: Option<Database>,
    pub(super) route_prefix: String,
    pub(super) sign_in: String,
    pub(super) return_to: String,
    pub(super) approval_page: Option<Page>,
    pub(super) connected_agents_page: Option<Page>,
    pub(super) access_token_lifetime: Duration,
    pub(super) refresh_token_lifetime: Duration,
    pub(super) refresh_grace: Duration,
    pub(super) recent_sign_in: Option<Duration>,
    pub(super) registration_limit: CallLimit,
    pub(super) user_limit: CallLimit,
    pub(super) default_scopes: Option<Vec<String>>,
    pub(super) redirect_schemes: Vec<String>,
    pub(super) clients: Vec<OAuthClient>,
    pub(super) fetcher: Arc<dyn Fetcher>,
}

/// A consent page, which either this library or the app serves.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub(crate) path: String,
    pub(crate) is_custom: bool,
}

impl Page {
    pub(crate) fn new(path: impl Into<String>, is_custom: bool) -> Self {
        let path = path.into();
        Self { path, is_custom }
    }
}

impl Default for OAuthServer {
    fn default() -> Self {
        Self::new()
    }
}

impl OAuthServer {
    /// A server with every default.
    pub fn new() -> Self {
        Self {
            connection: None,
            route_prefix: "/oauth".into(),
            sign_in: "/login".into(),
            return_to: "return_to".into(),
            approval_page: None,
            connected_agents_page: None,
            access_token_lifetime: Duration::from_secs(3600),
            refresh_token_lifetime: Duration::from_secs(30 * 86_400),
            refresh_grace: Duration::ZERO,
            recent_sign_in: None,
            registration_limit: CallLimit::per_hour(20),
            user_limit: CallLimit::per_hour(600),
            default_scopes: None,
            redirect_schemes: EDITOR_SCHEMES.map(String::from).into(),
            clients: Vec::new(),
            fetcher: Arc::new(HttpFetcher::guarded()),
        }
    }

    /// Creates or updates the server's tables. It is safe on every boot and from several nodes at
    /// once. The server also does this by itself; call it to have a failure stop the boot.
    pub async fn migrate(database: &Database) -> Result<(), DatabaseError> {
        MIGRATIONS.run(database).await
    }

    /// Where grants are kept: a [`Database`] or the app's sqlx pool. The default is
    /// `DATABASE_URL`, or else `suprnova-agents.sqlite` in the working directory.
    pub fn connection(mut self, database: impl Into<Database>) -> Self {
        self.connection = Some(database.into());
        self
    }

    /// The path under which the endpoints and the default pages are served. The default is `/oauth`.
    pub fn route_prefix(mut self, prefix: impl Into<String>) -> Self {
        self.route_prefix = prefix.into().trim_end_matches('/').into();
        self
    }

    /// The path or URL of the app's sign-in page. The default is `/login`.
    pub fn sign_in(mut self, page: impl Into<String>) -> Self {
        self.sign_in = page.into();
        self
    }

    /// The query parameter that tells the sign-in page which path to return to. The default is
    /// `return_to`.
    pub fn return_to(mut self, parameter: impl Into<String>) -> Self {
        self.return_to = parameter.into();
        self
    }

    /// Moves the default approval page from `/oauth/approve`.
    pub fn approval_page(mut self, path: impl Into<String>) -> Self {
        self.approval_page = Some(Page::new(path, false));
        self
    }

    /// Sends users to the app's own page, built on [`AgentApprovals`](crate::AgentApprovals).
    pub fn custom_approval_page(mut self, path: impl Into<String>) -> Self {
        self.approval_page = Some(Page::new(path, true));
        self
    }

    /// Moves the default connected-agents page from `/oauth/connected`.
    pub fn connected_agents_page(mut self, path: impl Into<String>) -> Self {
        self.connected_agents_page = Some(Page::new(path, false));
        self
    }

    /// Names the app's own page, built on [`ConnectedAgents`](crate::ConnectedAgents).
    pub fn custom_connected_agents_page(mut self, path: impl Into<String>) -> Self {
        self.connected_agents_page = Some(Page::new(path, true));
        self
    }

    /// The default is one hour.
    pub fn access_token_lifetime(mut self, lifetime: Duration) -> Self {
        self.access_token_lifetime = lifetime;
        self
    }

    /// How long a client may stay away. Each refresh starts it anew. The default is 30 days.
    pub fn refresh_token_lifetime(mut self, lifetime: Duration) -> Self {
        self.refresh_token_lifetime = lifetime;
        self
    }

    /// Lets a refresh token work up to ten times within `grace` of its first use, for clients
    /// whose windows refresh at once. By default any second use revokes the grant.
    pub fn refresh_grace(mut self, grace: Duration) -> Self {
        self.refresh_grace = grace;
        self
    }

    /// Takes consent only from a user who entered their credentials at most `max_age` ago, by
    /// [`Account::with_sign_in_time`](crate::Account::with_sign_in_time).
    pub fn require_recent_sign_in(mut self, max_age: Duration) -> Self {
        self.recent_sign_in = Some(max_age);
        self
    }

    /// Dynamic registrations from one address. The default is 20 an hour.
    pub fn registration_limit(mut self, limit: CallLimit) -> Self {
        self.registration_limit = limit;
        self
    }

    /// One user's authorization requests and, counted apart, their refreshes. The default is 600
    /// an hour.
    pub fn user_limit(mut self, limit: CallLimit) -> Self {
        self.user_limit = limit;
        self
    }

    /// What a request that names no declared scope asks for. The default is every declared scope.
    pub fn default_scopes(mut self, scopes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.default_scopes = Some(scopes.into_iter().map(|s| s.as_ref().into()).collect());
        self
    }

    /// Lets redirect URIs open a native app by this scheme, besides `cursor`, `vscode` and
    /// `vscode-insiders`.
    pub fn allow_redirect_scheme(mut self, scheme: impl AsRef<str>) -> Self {
        let scheme = scheme.as_ref().trim().trim_end_matches([':', '/']);
        self.redirect_schemes.push(scheme.to_ascii_lowercase());
        self
    }

    /// Registers a client in code. If its id is a URL, that document is never fetched.
    pub fn client(mut self, client: OAuthClient) -> Self {
        self.clients.push(client);
        self
    }

    /// Fetches clients' metadata documents and keys. The default is [`HttpFetcher::guarded`].
    /// Strangers choose these URLs, so a replacement must keep them off the app's network.
    pub fn client_metadata_fetcher(mut self, fetcher: impl Fetcher) -> Self {
        self.fetcher = Arc::new(fetcher);
        self
    }
}
