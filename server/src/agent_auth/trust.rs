//! The providers whose ID-JAGs and security events are believed.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use crate::fetch::{Fetcher, check_configured_url};
use crate::jwt::{Claims, Jwt, JwtError, KeyCache};
use crate::site::Site;

/// How far a provider's clock may differ from ours.
pub(super) const SKEW: Duration = Duration::from_secs(120);

/// A provider, such as an AI platform, that may vouch for its users' agents.
#[derive(Clone, Debug)]
pub struct TrustedIssuer {
    issuer: String,
    jwks_uri: String,
    name: String,
    allow_http: bool,
}

impl TrustedIssuer {
    /// `issuer` must equal its tokens' `iss` exactly. `name` is what the claim page calls it.
    pub fn new(
        issuer: impl AsRef<str>,
        jwks_uri: impl AsRef<str>,
        name: impl Into<String>,
    ) -> Self {
        Self {
            issuer: issuer.as_ref().trim().to_owned(),
            jwks_uri: jwks_uri.as_ref().trim().to_owned(),
            name: name.into(),
            allow_http: false,
        }
    }

    /// Allows `http` URLs off loopback, for a provider on a network that you trust.
    #[must_use]
    pub fn allow_http(mut self) -> Self {
        self.allow_http = true;
        self
    }
}

pub(super) struct Provider {
    pub(super) issuer: String,
    pub(super) name: String,
    keys: KeyCache,
}

pub(super) struct TrustList(pub(super) Vec<Provider>);

/// What ID-JAGs and security events both state, once verified.
pub(super) struct Statement<'a> {
    pub(super) provider: &'a Provider,
    pub(super) subject: &'a str,
    pub(super) jti: &'a str,
    pub(super) issued_at: i64,
    pub(super) claims: &'a Claims,
}

pub(super) enum Distrust {
    Type,
    Issuer,
    Token(JwtError),
    Audience,
    Missing(&'static str),
}

impl TrustList {
    pub(super) fn new(
        issuers: &[TrustedIssuer],
        fetcher: &Arc<dyn Fetcher>,
        key_lifetime: &RangeInclusive<Duration>,
    ) -> Result<Self, String> {
        let mut list = Self(Vec::new());
        for entry in issuers {
            let TrustedIssuer {
                issuer,
                jwks_uri,
                name,
                allow_http,
            } = entry.clone();
            check_configured_url("A TrustedIssuer's issuer", &issuer, allow_http)?;
            check_configured_url("A TrustedIssuer's key set", &jwks_uri, allow_http)?;
            if name.trim().is_empty() || list.find(&issuer).is_some() {
                return Err(format!(
                    "AgentAuth::trust: list {issuer} once, with a name to show users."
                ));
            }
            let keys = KeyCache::new(jwks_uri, fetcher.clone(), key_lifetime.clone());
            list.0.push(Provider { issuer, name, keys });
        }
        Ok(list)
    }

    pub(super) fn find(&self, issuer: &str) -> Option<&Provider> {
        self.0.iter().find(|provider| provider.issuer == issuer)
    }

    /// Checks a token's type, issuer, signature, audience and times.
    pub(super) async fn verify<'a>(
        &'a self,
        jwt: &'a Jwt<'_>,
        typ: &str,
        site: &Site,
    ) -> Result<Statement<'a>, Distrust> {
        if !jwt.has_type(typ) {
            return Err(Distrust::Type);
        }
        let provider = jwt.unverified().text("iss").and_then(|iss| self.find(iss));
        let provider = provider.ok_or(Distrust::Issuer)?;
        let claims = provider
            .keys
            .verify(jwt, &site.clock)
            .await
            .map_err(Distrust::Token)?;
        // auth.md names the resource as the audience, and its reference the issuer.
        let is_ours = |audience: &str| {
            let audience = audience.strip_suffix('/').unwrap_or(audience);
            audience == site.url.as_str() || site.resources.iter().any(|ours| ours == audience)
        };
        if !claims.names_audience(is_ours) {
            return Err(Distrust::Audience);
        }
        claims
            .check_times(site.clock.now_ms(), SKEW)
            .map_err(Distrust::Token)?;
        // The subject is stored and indexed. OpenID Connect allows it 255 characters.
        let subject = claims
            .text("sub")
            .filter(|sub| sub.len() <= 255 && !sub.contains('\0'));
        Ok(Statement {
            provider,
            subject: subject.ok_or(Distrust::Missing("sub of at most 255 bytes"))?,
            jti: claims.text("jti").ok_or(Distrust::Missing("jti"))?,
            issued_at: claims.time_ms("iat").ok_or(Distrust::Missing("iat"))?,
            claims,
        })
    }
}

impl Distrust {
    /// A sentence that the sender can act on.
    pub(super) fn describe(&self, typ: &str, site: &Site) -> String {
        match self {
            Self::Type => format!("The token's typ header must be {typ}."),
            Self::Issuer => "The token's iss is not on this service's trust list.".to_owned(),
            Self::Token(error) => format!("The token was refused: {}.", error.reason()),
            Self::Audience => format!("The token's aud must be {}.", site.resources[0]),
            Self::Missing(claim) => format!("The token has no {claim}."),
        }
    }
}
