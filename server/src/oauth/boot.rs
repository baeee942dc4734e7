//! Checks an `OAuthServer`'s settings, and adds it to the app.

use std::sync::{Arc, OnceLock};

use url::Url;

use super::clients::Clients;
use super::config::{OAuthServer, Page};
use super::redirect_uri::BROWSER_SCHEMES;
use super::resolver::AccessTokens;
use super::server::{AuthorizationServer, MIGRATIONS};
use super::{endpoints, prune, scopes};
use crate::db::{Database, Store};
use crate::mounts::Mounts;
use crate::scope::declared_scopes;
use crate::site::Site;

impl OAuthServer {
    /// Mounts what clients call. The caller adds the consent routes.
    pub(crate) fn mount(
        self,
        site: &Arc<Site>,
        mounts: &mut Mounts,
    ) -> Result<Arc<AuthorizationServer>, String> {
        let server = self.boot(site).map_err(|e| format!("oauth_server: {e}"))?;
        let server = Arc::new(server);
        endpoints::mount(&server, mounts);
        let resolver = AccessTokens(server.clone());
        mounts.resolvers.push(Arc::new(resolver));
        mounts.tasks.push(Box::pin(prune::maintain(server.clone())));
        mounts.services.insert(server.clone());
        Ok(server)
    }

    fn boot(self, site: &Arc<Site>) -> Result<AuthorizationServer, String> {
        check_site(site)?;
        if !self.route_prefix.is_empty() {
            check_path("route_prefix", &self.route_prefix)?;
        }
        if self
            .access_token_lifetime
            .min(self.refresh_token_lifetime)
            .as_secs()
            == 0
        {
            return Err("a token's lifetime must be at least one second.".into());
        }
        self.redirect_schemes
            .iter()
            .try_for_each(|s| check_scheme(s))?;
        let page = |setting, page: &Option<Page>, name| {
            let default = || Page::new(format!("{}/{name}", self.route_prefix), false);
            let page = page.clone().unwrap_or_else(default);
            check_path(setting, &page.path).map(|()| page)
        };
        let approval_page = page("the approval page", &self.approval_page, "approve")?;
        let connected_agents_page = page(
            "the connected-agents page",
            &self.connected_agents_page,
            "connected",
        )?;
        let authorize = format!("{}/authorize", self.route_prefix);
        let (approval, connected) = (&approval_page.path, &connected_agents_page.path);
        if approval == connected || [approval, connected].contains(&&authorize) {
            return Err(format!(
                "{approval}, {connected} and {authorize} must be three different paths."
            ));
        }
        let database = match self.connection {
            Some(database) => database,
            None => Database::from_environment(&site.environment)?,
        };
        Ok(AuthorizationServer {
            site: site.clone(),
            store: Store::new(database, &MIGRATIONS),
            approval_page,
            connected_agents_page,
            recent_sign_in: self.recent_sign_in,
            access_token_lifetime: self.access_token_lifetime,
            refresh_token_lifetime: self.refresh_token_lifetime,
            refresh_grace: self.refresh_grace,
            route_prefix: self.route_prefix,
            sign_in: sign_in_address(site, &self.sign_in, &self.return_to)?,
            default_scope: default_scope(self.default_scopes)?,
            clients: Clients::new(site, self.clients, self.redirect_schemes, self.fetcher)?,
            registrations: site.budget("oauth-register", self.registration_limit),
            authorizations: site.budget("oauth-authorize", self.user_limit),
            refreshes: site.budget("oauth-refresh", self.user_limit),
            extension: OnceLock::new(),
        })
    }
}

fn check_site(site: &Site) -> Result<(), String> {
    let why = if !site.url.is_configured() && !site.environment.is_development() {
        "APP_URL is unset. Clients check the issuer, so set it to the address that they reach \
         the app at, such as https://app.example.com."
    } else if !site.url.as_str().starts_with("https:") && !site.url.is_loopback() {
        "APP_URL must start with https://, unless its host is a loopback address."
    } else if site.host.is_none() {
        "it needs the app's users. Add `.host(..)` to the `AgentsConfig`."
    } else if let Some(Err(fault)) = site.host.as_ref().map(|host| host.check_for_consent()) {
        fault
    } else {
        return Ok(());
    };
    Err(why.into())
}

pub(crate) fn check_path(setting: &str, path: &str) -> Result<(), String> {
    let is_plain = |b: u8| b.is_ascii_alphanumeric() || b"/-._~".contains(&b);
    if path.starts_with('/') && !path.contains("//") && path.bytes().all(is_plain) {
        return Ok(());
    }
    Err(format!(
        "{setting} is {path:?}. Write a path that starts with / and has no parameter or query."
    ))
}

fn check_scheme(scheme: &str) -> Result<(), String> {
    let url = Url::parse(&format!("{scheme}://app"));
    let is_an_apps = url.is_ok_and(|url| url.scheme() == scheme && !url.is_special());
    if is_an_apps && !BROWSER_SCHEMES.contains(&scheme) {
        return Ok(());
    }
    Err(format!(
        "allow_redirect_scheme cannot allow {scheme:?}. Name a native app's scheme, such as \"zed\"."
    ))
}

fn sign_in_address(site: &Site, page: &str, parameter: &str) -> Result<String, String> {
    let is_url = page.starts_with("https://") || page.starts_with("http://");
    let is_plain = page.bytes().all(|b| b.is_ascii_graphic() && b != b'#');
    if !is_plain || !(is_url || page.starts_with('/')) {
        return Err(format!(
            "sign_in is {page:?}. Write a path such as \"/login\", or a URL, with no fragment."
        ));
    }
    let page = if is_url {
        page.into()
    } else {
        site.url.public_path(page)
    };
    let separator = if page.contains('?') { '&' } else { '?' };
    let parameter: String = form_urlencoded::byte_serialize(parameter.as_bytes()).collect();
    Ok(format!("{page}{separator}{parameter}="))
}

fn default_scope(chosen: Option<Vec<String>>) -> Result<String, String> {
    let Some(chosen) = chosen else {
        return Ok(scopes::join(&declared_scopes()));
    };
    if let Some(unknown) = chosen.iter().find(|s| scopes::described(s).is_empty()) {
        return Err(format!(
            "default_scopes names {unknown:?}, which no `tool_scopes!` declares."
        ));
    }
    Ok(scopes::requested_or(Some(&chosen.join(" ")), ""))
}
