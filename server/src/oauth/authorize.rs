//! The rules of an authorization request (OAuth 2.1 §4.1.1).

use std::net::IpAddr;
use std::sync::Arc;

use axum::http::StatusCode;

use super::clients::{Asker, Client};
use super::error::OAuthError;
use super::grants::NewAuthorization;
use super::params::Params;
use super::request::MAX_BYTES;
use super::server::AuthorizationServer;
use super::{pkce, redirect_uri, resource, scopes};
use crate::account::Account;
use crate::budget::Subject;

/// A request whose client and redirect URI are known, so that it may be answered by a redirect.
pub(crate) struct AuthorizationRequest {
    params: Params,
    client: Arc<Client>,
    redirect_uri: String,
}

impl AuthorizationRequest {
    /// Whether the user may be sent there unasked. Anyone can register a web address, and would
    /// make the endpoint an open redirect (RFC 9700 §4.11.2).
    pub(crate) fn has_trusted_redirect(&self) -> bool {
        self.client.is_verified() || redirect_uri::Destination::of(&self.redirect_uri).is_on_device
    }
}

impl AuthorizationServer {
    /// An error here is for the person: there is nowhere safe to send it (RFC 6749 §4.1.2.1).
    pub(crate) async fn read_authorization(
        &self,
        query: &str,
        address: Option<IpAddr>,
    ) -> Result<AuthorizationRequest, OAuthError> {
        if query.len() > MAX_BYTES {
            let error = OAuthError::invalid_request("The request is longer than 16 KiB.");
            return Err(error.with_status(StatusCode::URI_TOO_LONG));
        }
        let params = Params::parse(query);
        let client = self
            .client(params.require("client_id")?, address, Asker::Person)
            .await?;
        let registered = client.metadata.redirect_uris.as_slice();
        let uri = match (params.get("redirect_uri")?, registered) {
            (None, [only]) => only,
            _ => params.require("redirect_uri")?,
        };
        if !registered.iter().any(|r| redirect_uri::matches(r, uri)) {
            return Err(OAuthError::invalid_request(
                "redirect_uri is not one that the client registered.",
            ));
        }
        // The app may have stopped allowing a scheme since the client registered.
        redirect_uri::check(uri, &self.clients.redirect_schemes)
            .map_err(|why| OAuthError::invalid_request(format!("redirect_uri {why}.")))?;
        Ok(AuthorizationRequest {
            redirect_uri: uri.to_owned(),
            params,
            client,
        })
    }

    /// Stores the request for `user` to decide, and gives its id.
    pub(crate) async fn open_authorization(
        &self,
        request: &AuthorizationRequest,
        user: &Account,
    ) -> Result<String, OAuthError> {
        let params = &request.params;
        if params.require("response_type")? != "code" {
            return Err(OAuthError::new(
                "unsupported_response_type",
                "response_type must be code.",
            ));
        }
        let authorization = NewAuthorization {
            user,
            client: &request.client,
            redirect_uri: &request.redirect_uri,
            state: params.get("state")?,
            code_challenge: pkce::challenge(params)?,
            resource: resource::target(params, &self.site.resources)?,
            scope: &scopes::requested_or(params.get("scope")?, &self.default_scope),
        };
        self.authorizations.spend(Subject::User(user.id())).await?;
        Ok(self.store_authorization(authorization).await?)
    }

    /// The URL that tells the client of `error`.
    pub(crate) fn refuse_authorization(
        &self,
        request: &AuthorizationRequest,
        error: &OAuthError,
    ) -> String {
        let answer = [
            ("error", error.code),
            ("error_description", &*error.description),
        ];
        let state = request.params.all("state").next();
        redirect_uri::respond(&request.redirect_uri, &answer, state, self.issuer())
    }
}
