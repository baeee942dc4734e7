use std::fmt;

use serde_json::json;

use super::directory::Client;
use super::metadata::{AuthMethod, ClientMetadata, Source};
use crate::fetch::check_configured_url;
use crate::oauth::opaque;

/// Stored digests are unsalted, which suits only a secret that cannot be guessed.
const MIN_SECRET_CHARACTERS: usize = 16;

/// A client that the app registers in code, with [`OAuthServer::client`](crate::OAuthServer::client).
#[derive(Clone)]
#[must_use]
pub struct OAuthClient {
    id: String,
    name: String,
    redirect_uris: Vec<String>,
    secret: Option<String>,
    jwks_uri: Option<String>,
}

impl OAuthClient {
    /// A public client, which proves itself by PKCE alone.
    pub fn new(
        id: impl Into<String>,
        name: impl Into<String>,
        redirect_uris: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            redirect_uris: redirect_uris.into_iter().map(Into::into).collect(),
            secret: None,
            jwks_uri: None,
        }
    }

    /// The client must also send this secret, of at least 16 characters.
    pub fn secret(mut self, secret: impl AsRef<str>) -> Self {
        self.secret = Some(secret.as_ref().trim().to_owned());
        self
    }

    /// The client must also sign an assertion (`private_key_jwt`) with a key published here.
    pub fn jwks_uri(mut self, url: impl Into<String>) -> Self {
        self.jwks_uri = Some(url.into());
        self
    }

    pub(super) fn check(&self, app_schemes: &[String]) -> Result<Client, String> {
        let wrong = |why: &str| format!("the client {:?}: {why}", self.id);
        if self.id.is_empty() || !self.id.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(wrong("its id must be ASCII, with no spaces."));
        }
        let document = json!({ "client_name": self.name, "redirect_uris": self.redirect_uris });
        let mut metadata = ClientMetadata::read(&document, Source::Code, app_schemes)
            .map_err(|error| wrong(&error.description))?;
        metadata.token_endpoint_auth_method = match (&self.secret, &self.jwks_uri) {
            (None, None) => AuthMethod::None,
            (Some(secret), None) if secret.len() < MIN_SECRET_CHARACTERS => {
                return Err(wrong(
                    "its secret is shorter than 16 characters. Use `openssl rand -hex 32`.",
                ));
            }
            (Some(_), None) => AuthMethod::ClientSecretBasic,
            (None, Some(url)) => {
                check_configured_url("jwks_uri", url, false)
                    .map_err(|_| wrong("its jwks_uri must be an https or a loopback URL."))?;
                metadata.jwks_uri = Some(url.clone());
                AuthMethod::PrivateKeyJwt
            }
            (Some(_), Some(_)) => return Err(wrong("give it a secret or a jwks_uri, not both.")),
        };
        Ok(Client {
            id: self.id.clone(),
            source: Source::Code,
            metadata,
            secret_digest: self.secret.as_deref().map(opaque::digest),
        })
    }
}

impl fmt::Debug for OAuthClient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OAuthClient")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}
