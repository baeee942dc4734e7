use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::TokenVerifier;
use super::user_claim::{UserClaim, is_set_by_users};
use crate::fetch::{Fetcher, HttpFetcher, check_configured_url};
use crate::jwt::KeyCache;

/// Accepts the access tokens of an identity provider that the app already runs. Each stands for a
/// user, never an agent account. Add it with `AgentsConfig::resolver`.
pub struct OutsideIssuer {
    pub(super) issuer: String,
    pub(super) proof: Proof,
    /// Empty for the endpoint's own URL.
    pub(super) audiences: Vec<String>,
    pub(super) user_claim: UserClaim,
    pub(super) verified_by: Option<String>,
    pub(super) match_user_on: Option<String>,
    pub(super) leeway: Duration,
    pub(super) key_cache: Duration,
    pub(super) key_fetch: Arc<dyn Fetcher>,
    pub(super) allow_http: bool,
}

/// How a token is known to be genuine.
pub(super) enum Proof {
    Signature {
        url: String,
        keys: OnceLock<KeyCache>,
    },
    Verifier(Box<dyn TokenVerifier>),
}

impl OutsideIssuer {
    /// Verifies JWTs against the keys at `jwks_uri`. `issuer` must equal their `iss` exactly.
    pub fn new(issuer: impl AsRef<str>, jwks_uri: impl AsRef<str>) -> Result<Self, IssuerError> {
        let url = jwks_uri.as_ref().trim().to_owned();
        check_configured_url("The key set's URL", &url, true).map_err(IssuerError)?;
        let keys = OnceLock::new();
        Self::with_proof(issuer.as_ref(), Proof::Signature { url, keys })
    }

    /// Asks `verifier` about each token: [`Introspection`](crate::Introspection), or the app's own.
    pub fn with_verifier(
        issuer: impl AsRef<str>,
        verifier: impl TokenVerifier,
    ) -> Result<Self, IssuerError> {
        Self::with_proof(issuer.as_ref(), Proof::Verifier(Box::new(verifier)))
    }

    fn with_proof(issuer: &str, proof: Proof) -> Result<Self, IssuerError> {
        check_configured_url("The issuer", issuer, true).map_err(IssuerError)?;
        Ok(Self {
            issuer: issuer.trim().to_owned(),
            proof,
            audiences: Vec::new(),
            user_claim: UserClaim::Assigned("sub".to_owned()),
            verified_by: None,
            match_user_on: None,
            leeway: Duration::from_secs(60),
            key_cache: Duration::from_secs(600),
            key_fetch: Arc::new(HttpFetcher::plain()),
            allow_http: false,
        })
    }

    /// Accepts this `aud` instead of the endpoint's URL. Call it again to accept several.
    #[must_use]
    pub fn audience(mut self, audience: impl AsRef<str>) -> Self {
        self.audiences.push(audience.as_ref().trim().to_owned());
        self
    }

    /// Names the user by this claim instead of `sub`. The token must also have
    /// `<claim>_verified`, or the flag that [`verified_by`](Self::verified_by) names, set to `true`.
    #[must_use]
    pub fn user_claim(mut self, claim: impl Into<String>) -> Self {
        self.user_claim = match claim.into() {
            claim if claim == "sub" => UserClaim::Assigned(claim),
            claim => UserClaim::Chosen(claim),
        };
        self
    }

    /// Names the user by a claim that the issuer assigns and the user cannot change, such as
    /// Entra's `oid`. Refuses one that users can set.
    pub fn id_claim(mut self, claim: impl Into<String>) -> Result<Self, IssuerError> {
        let claim = claim.into();
        if is_set_by_users(&claim) {
            return Err(IssuerError(format!(
                "Users can set `{claim}` themselves, so it is no id. Write .user_claim({claim:?}), which also needs the issuer's verified flag."
            )));
        }
        self.user_claim = UserClaim::Assigned(claim);
        Ok(self)
    }

    /// The claim that must be `true` for the user's claim to count.
    #[must_use]
    pub fn verified_by(mut self, flag: impl Into<String>) -> Self {
        self.verified_by = Some(flag.into());
        self
    }

    /// Finds the user whose `field` equals the claim, by [`Host::find`](crate::Host::find).
    /// Otherwise the claim is the user's id.
    #[must_use]
    pub fn match_user_on(mut self, field: impl Into<String>) -> Self {
        self.match_user_on = Some(field.into());
        self
    }

    /// How far the issuer's clock may differ from ours. 60 seconds by default.
    #[must_use]
    pub fn leeway(mut self, leeway: Duration) -> Self {
        self.leeway = leeway;
        self
    }

    /// How long fetched keys serve before they are fetched again. Ten minutes by default.
    #[must_use]
    pub fn key_cache(mut self, lifetime: Duration) -> Self {
        self.key_cache = lifetime;
        self
    }

    /// Fetches the keys through `fetcher`.
    #[must_use]
    pub fn key_fetch(mut self, fetcher: impl Fetcher) -> Self {
        self.key_fetch = Arc::new(fetcher);
        self
    }

    /// Allows `http` URLs off loopback, for an issuer on a network that you trust.
    #[must_use]
    pub fn allow_http(mut self) -> Self {
        self.allow_http = true;
        self
    }
}

impl fmt::Debug for OutsideIssuer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutsideIssuer")
            .field("issuer", &self.issuer)
            .finish_non_exhaustive()
    }
}

/// A setting that [`OutsideIssuer`] cannot use. The message says what to write instead.
#[derive(Clone, Debug)]
pub struct IssuerError(String);

impl fmt::Display for IssuerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for IssuerError {}
