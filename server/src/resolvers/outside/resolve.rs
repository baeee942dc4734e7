//! The checks that every outside token passes, however it was proved genuine.

use async_trait::async_trait;

use super::issuer::{OutsideIssuer, Proof};
use crate::caller::ToolCaller;
use crate::fetch::check_configured_url;
use crate::jwt::{Claims, Jwt, JwtError, KeyCache};
use crate::resolvers::ResolveError::{self, Invalid, NotMine};
use crate::resolvers::{CallerResolver, ResolveContext};

/// Other things that an issuer signs with the same keys (RFC 8725 3.11).
const NOT_ACCESS_TOKENS: [&str; 4] = [
    "oauth-id-jag+jwt",
    "secevent+jwt",
    "logout+jwt",
    "id_token+jwt",
];

#[async_trait]
impl CallerResolver for OutsideIssuer {
    async fn resolve(
        &self,
        token: &str,
        ctx: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError> {
        match &self.proof {
            Proof::Signature { url, keys } => {
                let jwt = Jwt::parse(token).map_err(|_| NotMine)?;
                self.check_issuer(jwt.unverified().text("iss"))?;
                if NOT_ACCESS_TOKENS.iter().any(|typ| jwt.has_type(typ)) {
                    return Err(Invalid("the token is not an access token"));
                }
                let lifetime = self.key_cache..=self.key_cache;
                let keys =
                    keys.get_or_init(|| KeyCache::new(url, self.key_fetch.clone(), lifetime));
                let claims = keys.verify(&jwt, &ctx.site.clock).await?;
                claims.get("exp").ok_or(JwtError::NoExpiry)?;
                self.caller(claims, ctx).await
            }
            Proof::Verifier(verifier) => {
                let claims: Claims = serde_json::from_value(verifier.verify(token).await?)
                    .or(Err(Invalid("the token's claims are not an object")))?;
                if claims.get("iss").is_some() && claims.text("iss") != Some(&self.issuer) {
                    return Err(Invalid("the token comes from another issuer"));
                }
                self.caller(&claims, ctx).await
            }
        }
    }

    fn authorization_servers(&self) -> Vec<String> {
        vec![self.issuer.clone()]
    }

    fn check(&self, ctx: &ResolveContext<'_>) -> Result<(), String> {
        check_configured_url("The issuer", &self.issuer, self.allow_http)?;
        match &self.proof {
            Proof::Signature { url, .. } => {
                crate::jwt::choose_backend();
                check_configured_url("The key set's URL", url, self.allow_http)?;
            }
            Proof::Verifier(verifier) => verifier.check()?,
        }
        let site = ctx.site;
        let fault = if self.audiences.iter().any(String::is_empty) {
            "has a blank audience. Name the `aud` that the issuer gives this app's tokens."
        } else if self.match_user_on.is_some() && site.host.is_none() {
            "cannot use match_user_on without the app's users. Add AgentsConfig::host(..)."
        } else if !site.url.is_configured() && !site.environment.is_development() {
            "needs APP_URL, the address that tokens are issued for. Set it, or call AgentsConfig::app_url(..)."
        } else {
            return Ok(());
        };
        Err(format!("OutsideIssuer {fault}"))
    }
}

impl OutsideIssuer {
    /// Another issuer's token is left to the next resolver.
    fn check_issuer(&self, iss: Option<&str>) -> Result<(), ResolveError> {
        let iss = iss.ok_or(NotMine)?;
        if iss == self.issuer {
            return Ok(());
        }
        if iss.trim_end_matches('/') == self.issuer.trim_end_matches('/') {
            tracing::warn!(
                configured = ?self.issuer,
                "a token's `iss` differs from OutsideIssuer's only by a trailing slash; write it exactly as the issuer does"
            );
        }
        Err(NotMine)
    }

    async fn caller(
        &self,
        claims: &Claims,
        ctx: &ResolveContext<'_>,
    ) -> Result<ToolCaller, ResolveError> {
        claims.check_times(ctx.site.clock.now_ms(), self.leeway)?;
        self.check_audience(claims, ctx.resource)?;
        // Such a token is good only with a proof of its key (RFC 9449 7.2, RFC 8705 3).
        if claims.get("cnf").is_some() {
            return Err(Invalid(
                "the token is bound to a key, and only bearer tokens are accepted",
            ));
        }
        let user = self.user_claim.read(claims, self.verified_by.as_deref())?;
        let client = claims.text("client_id").or(claims.text("azp"));
        // A client's own token has its id as `sub` (RFC 9068 5), and a client may choose its id.
        if self.user_claim.name() == "sub" && client == Some(&user) {
            return Err(Invalid("the token stands for a client, not for a user"));
        }
        let caller = match &self.match_user_on {
            None => ToolCaller::user(user),
            Some(field) => match <[_; 1]>::try_from(ctx.find_users(field, &user).await?) {
                // Anyone can sign up here with another's address, and would then receive that person's work.
                Ok([account]) if is_unproven(&account, [field, self.user_claim.name()], &user) => {
                    return Err(Invalid(
                        "the user has not verified that address or number with this app",
                    ));
                }
                Ok([account]) => ToolCaller::user(account.id()).with_account(account),
                Err(none) if none.is_empty() => {
                    return Err(Invalid("the token's user does not exist"));
                }
                Err(_) => return Err(Invalid("the token matches more than one user")),
            },
        };
        let scopes = claims.strings("scope").chain(claims.strings("scp"));
        let mut scopes: Vec<&str> = scopes.flat_map(str::split_whitespace).collect();
        scopes.sort_unstable();
        scopes.dedup();
        let caller = caller.scopes(scopes);
        Ok(match client {
            Some(client) => caller.client(client),
            None => caller,
        })
    }

    fn check_audience(&self, claims: &Claims, resource: &str) -> Result<(), ResolveError> {
        let is_ours = |audience: &str| match self.audiences.as_slice() {
            [] => audience.strip_suffix('/').unwrap_or(audience) == resource,
            configured => configured.iter().any(|ours| ours == audience),
        };
        match claims.get("aud") {
            None => Err(Invalid(
                "the token has no aud claim, so it may be meant for another app",
            )),
            Some(_) if claims.names_audience(is_ours) => Ok(()),
            Some(_) => Err(Invalid("the token was issued for another audience")),
        }
    }
}

impl From<JwtError> for ResolveError {
    fn from(error: JwtError) -> Self {
        match error {
            JwtError::KeysUnavailable(cause) => Self::Unavailable(cause),
            error => Invalid(error.reason()),
        }
    }
}

/// Whether the match was on an email or a phone number that the account has not proved.
fn is_unproven(account: &crate::account::Account, names: [&str; 2], value: &str) -> bool {
    names.into_iter().map(str::to_lowercase).any(|name| {
        // Some issuers put a claim's name under a URL.
        match name.rsplit(['/', ':', '.']).next().unwrap_or_default() {
            "email" | "email_address" | "emailaddress" | "mail" => account
                .verified_email()
                .is_none_or(|own| !own.trim().eq_ignore_ascii_case(value)),
            "phone" | "phone_number" | "mobile" => account.verified_phone().is_none(),
            _ => false,
        }
    })
}
