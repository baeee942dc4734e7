//! `private_key_jwt`: a client signs a short-lived assertion with its own key (RFC 7523 §3).

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::directory::Client;
use super::metadata::Source;
use crate::budget::Subject;
use crate::clock::millis;
use crate::db::{Transaction, sql};
use crate::fetch::{Fetcher, HttpFetcher};
use crate::jwt::{Jwt, JwtError, KeyCache, KeySet};
use crate::oauth::error::OAuthError;
use crate::oauth::opaque;
use crate::oauth::params::Params;
use crate::oauth::server::AuthorizationServer;
use crate::refusal::Refusal;

const ASSERTION_TYPE: &str = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
const LEEWAY: Duration = Duration::from_secs(60);
/// An assertion's id is stored until it expires.
const LONGEST_LIFE: Duration = Duration::from_secs(3600);
const KEY_FRESHNESS: RangeInclusive<Duration> =
    Duration::from_secs(600)..=Duration::from_secs(3600);
const MAX_KEY_SETS: usize = 128;

pub(super) fn read(params: &Params) -> Result<Option<Jwt<'_>>, OAuthError> {
    let Some(assertion) = params.get("client_assertion")? else {
        return Ok(None);
    };
    if params.require("client_assertion_type")? != ASSERTION_TYPE {
        return Err(refused(&format!("its type must be {ASSERTION_TYPE}")));
    }
    Ok(Some(Jwt::parse(assertion)?))
}

/// What keeps an assertion from being used twice.
pub(super) struct AssertionId {
    digest: String,
    keep_until: i64,
}

impl AssertionId {
    pub(super) async fn spend(&self, transaction: &mut Transaction) -> Result<(), OAuthError> {
        let stored = sql(
            "INSERT INTO suprnova_oauth_tokens (digest, kind, grant_id, scope, expires_at)
             VALUES ($1, 'assertion', '', '', $2) ON CONFLICT (digest) DO NOTHING",
        )
        .bind(&self.digest)
        .bind(self.keep_until)
        .execute(transaction)
        .await?;
        match stored {
            0 => Err(refused("its jti was already used")),
            _ => Ok(()),
        }
    }
}

/// The key sets of the clients that came last, by client id and URL.
#[derive(Default)]
pub(super) struct PublishedKeys(Mutex<KeyCaches>);

type KeyCaches = HashMap<(String, String), (Arc<KeyCache>, i64)>;

impl PublishedKeys {
    fn lock(&self) -> MutexGuard<'_, KeyCaches> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AuthorizationServer {
    pub(super) async fn verify_assertion(
        &self,
        client: &Client,
        jwt: &Jwt<'_>,
        address: Option<IpAddr>,
    ) -> Result<AssertionId, OAuthError> {
        let claims = match (&client.metadata.jwks, &client.metadata.jwks_uri) {
            (Some(keys), _) => KeySet::from_json(keys).map_err(refused)?.verify(jwt)?,
            (None, Some(url)) => {
                let keys = self.published_keys(client, url, address).await?;
                keys.verify(jwt, &self.site.clock).await?
            }
            (None, None) => return Err(refused("the client has no keys")),
        };
        if [claims.text("iss"), claims.text("sub")] != [Some(client.id.as_str()); 2] {
            return Err(refused("its iss and sub must be the client's id"));
        }
        let audiences = [self.issuer().into(), self.url("token"), self.url("revoke")];
        let is_ours = |audience: &str| audiences.iter().any(|ours| ours == audience);
        if !claims.has_one_audience() || !claims.names_audience(is_ours) {
            return Err(refused("its aud must be this server's issuer alone"));
        }
        let expires_at = claims.check_lifetime(self.now(), LEEWAY)?;
        if expires_at > self.site.clock.after(LONGEST_LIFE + LEEWAY) {
            return Err(refused("it must expire within an hour"));
        }
        let id = claims.text("jti").ok_or_else(|| refused("it has no jti"))?;
        Ok(AssertionId {
            digest: opaque::digest(&format!("assertion {} {id}", client.id)),
            // One leeway for the check above, and one for the clock of the node that prunes.
            keep_until: expires_at + millis(2 * LEEWAY),
        })
    }

    async fn published_keys(
        &self,
        client: &Client,
        url: &str,
        address: Option<IpAddr>,
    ) -> Result<Arc<KeyCache>, Refusal> {
        let key = (client.id.clone(), url.to_owned());
        if let Some((cache, used_at)) = self.clients.keys.lock().get_mut(&key) {
            *used_at = self.now();
            return Ok(cache.clone());
        }
        self.clients
            .fetches
            .spend(Subject::address(address))
            .await?;
        let fetcher: Arc<dyn Fetcher> = match client.source {
            Source::Code => Arc::new(HttpFetcher::plain()),
            Source::Document | Source::Registered => self.clients.fetcher.clone(),
        };
        let mut caches = self.clients.keys.lock();
        if caches.len() >= MAX_KEY_SETS {
            let oldest = caches.values().map(|(_, used_at)| *used_at).min();
            caches.retain(|_, (_, used_at)| Some(*used_at) > oldest);
        }
        let new = || {
            (
                Arc::new(KeyCache::new(url, fetcher, KEY_FRESHNESS)),
                self.now(),
            )
        };
        Ok(caches.entry(key).or_insert_with(new).0.clone())
    }
}

fn refused(why: &str) -> OAuthError {
    OAuthError::invalid_client(format!("client_assertion was refused: {why}."))
}

impl From<JwtError> for OAuthError {
    fn from(error: JwtError) -> Self {
        match error {
            JwtError::KeysUnavailable(cause) => {
                Refusal::unavailable("the client's key set", cause).into()
            }
            error => refused(error.reason()),
        }
    }
}
