use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::clients::Clients;
use super::config::Page;
use super::extension::Extension;
use super::opaque;
use crate::account::Account;
use crate::budget::Budget;
use crate::db::{Migrations, Store};
use crate::host::HostError;
use crate::site::Site;

pub(super) static MIGRATIONS: Migrations = Migrations {
    part: "oauth",
    steps: &[
        include_str!("../../migrations/oauth/0001_grants.sql"),
        include_str!("../../migrations/oauth/0002_unapproved_clients.sql"),
    ],
};

/// An [`OAuthServer`](super::OAuthServer) that has booted. Each rule adds its methods in its own file.
pub(crate) struct AuthorizationServer {
    pub(crate) site: Arc<Site>,
    pub(crate) store: Store,
    pub(crate) approval_page: Page,
    pub(crate) connected_agents_page: Page,
    pub(crate) recent_sign_in: Option<Duration>,
    pub(crate) access_token_lifetime: Duration,
    pub(super) refresh_token_lifetime: Duration,
    pub(super) refresh_grace: Duration,
    pub(super) route_prefix: String,
    /// The sign-in page's address, up to the value of its `return_to` parameter.
    pub(super) sign_in: String,
    pub(super) default_scope: String,
    pub(super) clients: Clients,
    pub(super) registrations: Budget,
    pub(super) authorizations: Budget,
    pub(super) refreshes: Budget,
    pub(super) extension: OnceLock<Arc<dyn Extension>>,
}

impl AuthorizationServer {
    pub(crate) fn issuer(&self) -> &str {
        self.site.url.as_str()
    }

    /// The route of an endpoint such as `token`.
    pub(crate) fn route(&self, endpoint: &str) -> String {
        format!("{}/{endpoint}", self.route_prefix)
    }

    /// The URL of an endpoint such as `token`.
    pub(crate) fn url(&self, endpoint: &str) -> String {
        self.site.url.join(&self.route(endpoint))
    }

    /// The path at which a browser reaches one of this library's routes.
    pub(crate) fn public_path(&self, route: &str) -> String {
        format!("{}{route}", self.site.url.prefix())
    }

    /// The path at which a browser reaches a consent page.
    pub(crate) fn page_path(&self, page: &Page) -> String {
        match page.is_custom {
            true => self.site.url.public_path(&page.path).into_owned(),
            false => self.public_path(&page.path),
        }
    }

    /// The app's sign-in page, which then sends the user on to `public_path`.
    pub(crate) fn sign_in_url(&self, public_path: &str) -> String {
        let mut url = self.sign_in.clone();
        url.extend(form_urlencoded::byte_serialize(public_path.as_bytes()));
        url
    }

    /// Adds agent accounts, at boot.
    #[allow(dead_code, reason = "only agent accounts extend the server")]
    pub(crate) fn extend(&self, extension: Arc<dyn Extension>) {
        self.extension.get_or_init(|| extension);
    }

    pub(crate) fn extension(&self) -> Option<&dyn Extension> {
        self.extension.get().map(Arc::as_ref)
    }

    pub(super) fn now(&self) -> i64 {
        self.site.clock.now_ms()
    }
}

/// The user who gave a grant, unless they are gone or have since changed their password or
/// signed out other devices.
pub(crate) async fn grantor(
    site: &Site,
    user_id: &str,
    epoch: &str,
) -> Result<Option<Account>, HostError> {
    let Some(host) = &site.host else {
        return Ok(None);
    };
    let account = host.account(user_id).await?;
    Ok(account.filter(|account| opaque::epoch(account) == epoch))
}
