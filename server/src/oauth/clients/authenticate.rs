//! Client authentication (OAuth 2.1 §2.4).

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::assertion::{self, AssertionId};
use super::directory::{Asker, Client};
use super::metadata::AuthMethod;
use crate::db::Transaction;
use crate::oauth::error::OAuthError;
use crate::oauth::opaque::has_digest;
use crate::oauth::request::ClientRequest;
use crate::oauth::server::AuthorizationServer;

/// A client that has given the proof that it registered for.
pub(crate) struct Authenticated {
    client: Arc<Client>,
    assertion: Option<AssertionId>,
}

impl Authenticated {
    pub(crate) fn id(&self) -> &str {
        &self.client.id
    }

    pub(crate) fn check_is(&self, client_id: &str) -> Result<(), OAuthError> {
        match self.id() == client_id {
            true => Ok(()),
            false => Err(OAuthError::invalid_grant(
                "It was issued to another client.",
            )),
        }
    }

    /// Only a request that changes something spends its assertion, so strangers store nothing.
    pub(crate) async fn spend_assertion(
        &self,
        transaction: &mut Transaction,
    ) -> Result<(), OAuthError> {
        match &self.assertion {
            Some(assertion) => assertion.spend(transaction).await,
            None => Ok(()),
        }
    }
}

impl AuthorizationServer {
    /// The client that the request names, if it names one.
    pub(in crate::oauth) async fn authenticate(
        &self,
        request: &ClientRequest,
    ) -> Result<Option<Authenticated>, OAuthError> {
        let basic = Basic::read(request)?;
        let basic = basic.as_ref();
        let jwt = assertion::read(&request.params)?;
        let id = agreed([
            request.params.get("client_id")?,
            basic.map(|basic| basic.id.as_str()),
            jwt.as_ref().and_then(|jwt| jwt.unverified().text("sub")),
        ])?;
        let posted_secret = request.params.get("client_secret")?;
        let sent_secret = basic.map(|basic| basic.secret.as_str());
        let Some(id) = id else { return Ok(None) };
        let client = self.client(id, request.address, Asker::Client).await?;
        let mut assertion = None;
        match client.metadata.token_endpoint_auth_method {
            AuthMethod::None => {}
            // Clients do not always use the place that they registered, and either proves as much.
            AuthMethod::ClientSecretBasic | AuthMethod::ClientSecretPost => {
                check_secret(&client, posted_secret, sent_secret)?;
            }
            AuthMethod::PrivateKeyJwt => {
                let missing = || OAuthError::invalid_client("client_assertion is missing.");
                let jwt = jwt.as_ref().ok_or_else(missing)?;
                assertion = Some(self.verify_assertion(&client, jwt, request.address).await?);
            }
        }
        Ok(Some(Authenticated { client, assertion }))
    }

    /// Checks that a token's client made the request. A public one need not name itself.
    pub(in crate::oauth) async fn holder(
        &self,
        named: Option<Authenticated>,
        client_id: &str,
        request: &ClientRequest,
    ) -> Result<Authenticated, OAuthError> {
        if let Some(named) = named {
            return named.check_is(client_id).map(|()| named);
        }
        let client = self
            .client(client_id, request.address, Asker::Client)
            .await?;
        if client.metadata.token_endpoint_auth_method != AuthMethod::None {
            return Err(OAuthError::invalid_client("The client must authenticate."));
        }
        let assertion = None;
        Ok(Authenticated { client, assertion })
    }
}

/// The one id that every place which holds one holds.
fn agreed(ids: [Option<&str>; 3]) -> Result<Option<&str>, OAuthError> {
    let mut ids = ids.into_iter().flatten();
    let first = ids.next();
    match ids.all(|other| Some(other) == first) {
        true => Ok(first),
        false => Err(OAuthError::invalid_client(
            "The request names more than one client.",
        )),
    }
}

fn check_secret(
    client: &Client,
    posted: Option<&str>,
    basic: Option<&str>,
) -> Result<(), OAuthError> {
    let stored = client.secret_digest.as_deref().unwrap_or_default();
    // RFC 6749 §2.3.1 form-encodes a Basic secret, and many clients do not.
    let is_right = |secret| has_digest(secret, stored) || has_digest(&decoded(secret), stored);
    let mut secrets = posted.into_iter().chain(basic).peekable();
    let why = match secrets.peek().copied() {
        None => "client_secret is missing.",
        Some(_) if secrets.all(is_right) => return Ok(()),
        Some(_) => "client_secret is wrong.",
    };
    Err(OAuthError::invalid_client(why))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

struct Basic {
    id: String,
    secret: String,
}

impl Basic {
    /// Another scheme is ignored: some clients send their bearer token everywhere.
    fn read(request: &ClientRequest) -> Result<Option<Self>, OAuthError> {
        let header = request.authorization.as_ref().and_then(|h| h.to_str().ok());
        let Some((_, encoded)) = header
            .and_then(|header| header.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("basic"))
        else {
            return Ok(None);
        };
        let bytes = STANDARD_NO_PAD.decode(encoded.trim().trim_end_matches('='));
        let pair = bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok());
        match pair.as_deref().and_then(|pair| pair.split_once(':')) {
            Some((id, secret)) => Ok(Some(Self {
                id: decoded(id),
                secret: secret.to_owned(),
            })),
            None => Err(OAuthError::invalid_client(
                "The Basic credentials are not base64 of id:secret.",
            )),
        }
    }
}
