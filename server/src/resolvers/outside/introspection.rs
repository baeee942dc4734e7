use std::sync::Arc;

use async_trait::async_trait;
use axum::http::{HeaderValue, Request, StatusCode, header};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use serde_json::Value;

use super::TokenVerifier;
use crate::fetch::{self, Fetcher, HttpFetcher};
use crate::resolvers::ResolveError;

const MAX_BYTES: usize = 64 * 1024;

/// Asks the issuer about each token (RFC 7662), so opaque tokens work and a revocation holds at once.
pub struct Introspection {
    url: String,
    client_id: String,
    client_secret: String,
    fetcher: Arc<dyn Fetcher>,
    allow_http: bool,
}

impl Introspection {
    /// The issuer's introspection endpoint, and the credentials that it gave this app.
    pub fn new(
        url: impl AsRef<str>,
        client_id: impl AsRef<str>,
        client_secret: impl AsRef<str>,
    ) -> Self {
        Self {
            url: url.as_ref().trim().to_owned(),
            client_id: client_id.as_ref().trim().to_owned(),
            client_secret: client_secret.as_ref().trim().to_owned(),
            fetcher: Arc::new(HttpFetcher::plain()),
            allow_http: false,
        }
    }

    /// Sends the requests through `fetcher`.
    #[must_use]
    pub fn fetcher(mut self, fetcher: impl Fetcher) -> Self {
        self.fetcher = Arc::new(fetcher);
        self
    }

    /// Allows an `http` endpoint off loopback, for an issuer on a network that you trust.
    #[must_use]
    pub fn allow_http(mut self) -> Self {
        self.allow_http = true;
        self
    }

    fn request(&self, token: &str) -> axum::http::Result<Request<Bytes>> {
        // Each half is form-encoded before the two are joined (RFC 6749 2.3.1).
        let [id, secret] = [&self.client_id, &self.client_secret]
            .map(|half| form_urlencoded::byte_serialize(half.as_bytes()).collect::<String>());
        let credentials = BASE64_STANDARD.encode(format!("{id}:{secret}"));
        let mut authorization = HeaderValue::try_from(format!("Basic {credentials}"))?;
        authorization.set_sensitive(true);
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("token", token)
            .append_pair("token_type_hint", "access_token")
            .finish();
        Request::post(&self.url)
            .header(header::ACCEPT, "application/json")
            .header(header::AUTHORIZATION, authorization)
            .header(header::CONTENT_TYPE, "application/x-www-form-urlencoded")
            .body(form.into())
    }

    async fn ask(&self, token: &str) -> Result<Value, String> {
        let request = self.request(token).map_err(|error| error.to_string())?;
        let response = fetch::send(self.fetcher.as_ref(), request, MAX_BYTES).await;
        let response = response.map_err(|error| error.to_string())?;
        let answer: Value = serde_json::from_slice(response.body()).unwrap_or_default();
        match response.status() {
            StatusCode::OK if answer["active"].is_boolean() => Ok(answer),
            StatusCode::OK => Err("its answer has no `active` member".to_owned()),
            // How some issuers disown a JWT, where RFC 7662 has `active: false`.
            StatusCode::BAD_REQUEST if answer["error"] == "unsupported_token_type" => Ok(answer),
            StatusCode::UNAUTHORIZED => Err("it refused this app's client id or secret".to_owned()),
            status => Err(format!("it answered {status}")),
        }
    }
}

#[async_trait]
impl TokenVerifier for Introspection {
    async fn verify(&self, token: &str) -> Result<Value, ResolveError> {
        let answer = self.ask(token).await.map_err(|cause| {
            ResolveError::Unavailable(format!("introspection at {}: {cause}", self.url))
        })?;
        // The issuer does not say whether a token lapsed or was never its own.
        if answer["active"] != true {
            return Err(ResolveError::NotMine);
        }
        // Refresh tokens are active too, and the hint does not bind the issuer.
        let names_other_kind = |member: &&str| {
            let kind = answer[member].as_str().unwrap_or_default().to_lowercase();
            matches!(
                kind.as_str(),
                "refresh_token" | "refresh" | "offline" | "id_token" | "id"
            )
        };
        if ["token_type", "token_use", "typ"]
            .iter()
            .any(names_other_kind)
        {
            return Err(ResolveError::Invalid("the token is not an access token"));
        }
        Ok(answer)
    }

    fn check(&self) -> Result<(), String> {
        if self.client_id.is_empty() || self.client_secret.is_empty() {
            return Err("Introspection::new needs the client id and secret that the issuer gave this app, and one is blank.".to_owned());
        }
        fetch::check_configured_url("The introspection URL", &self.url, self.allow_http)
    }
}
