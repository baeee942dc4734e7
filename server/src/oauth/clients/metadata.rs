//! What a client says of itself (RFC 7591 §2).

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::body::without_bom;
use crate::jwt::KeySet;
use crate::oauth::error::OAuthError;
use crate::oauth::redirect_uri::{self, plain_url};
use crate::one_line::one_line;

const MAX_REDIRECT_URIS: usize = 32;
const MAX_NAME_CHARACTERS: usize = 100;

/// Where a client's metadata comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Code,
    Document,
    Registered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AuthMethod {
    None,
    ClientSecretBasic,
    ClientSecretPost,
    PrivateKeyJwt,
}

impl AuthMethod {
    pub(crate) const ALL: [Self; 4] = [
        Self::None,
        Self::ClientSecretBasic,
        Self::ClientSecretPost,
        Self::PrivateKeyJwt,
    ];

    pub(crate) fn needs_secret(self) -> bool {
        matches!(self, Self::ClientSecretBasic | Self::ClientSecretPost)
    }
}

/// The members that are kept, in the form that is stored. Logos and links are left out on purpose.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ClientMetadata {
    pub(crate) client_name: String,
    pub(crate) redirect_uris: Vec<String>,
    pub(crate) token_endpoint_auth_method: AuthMethod,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) jwks: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) jwks_uri: Option<String>,
}

impl ClientMetadata {
    pub(crate) fn json(bytes: &[u8]) -> Result<Value, OAuthError> {
        let document = serde_json::from_slice(without_bom(bytes))
            .ok()
            .filter(Value::is_object);
        document.ok_or_else(|| invalid("The metadata is not a JSON object."))
    }

    /// Unknown members are ignored, and `null` counts as absent.
    pub(crate) fn read(
        document: &Value,
        source: Source,
        app_schemes: &[String],
    ) -> Result<Self, OAuthError> {
        let redirect_uris = redirect_uris(document, source, app_schemes)?;
        for (list, needed) in [
            ("grant_types", "authorization_code"),
            ("response_types", "code"),
        ] {
            let names: Vec<String> = member(document, list)?.unwrap_or_default();
            if !names.is_empty() && !names.iter().any(|name| name == needed) {
                return Err(invalid(format!("{list} must include {needed}.")));
            }
        }
        let name: Option<String> = member(document, "client_name")?;
        let method = member(document, "token_endpoint_auth_method")?;
        let mut metadata = Self {
            client_name: display_name(name.as_deref().unwrap_or_default()),
            redirect_uris,
            token_endpoint_auth_method: method.unwrap_or(match source {
                Source::Registered => AuthMethod::ClientSecretBasic,
                Source::Code | Source::Document => AuthMethod::None,
            }),
            jwks: None,
            jwks_uri: None,
        };
        if metadata.token_endpoint_auth_method == AuthMethod::PrivateKeyJwt {
            metadata.jwks = member(document, "jwks")?;
            metadata.jwks_uri = member(document, "jwks_uri")?;
            metadata.check_keys()?;
        }
        Ok(metadata)
    }

    fn check_keys(&self) -> Result<(), OAuthError> {
        match (&self.jwks, &self.jwks_uri) {
            (Some(keys), None) if holds_a_secret(keys) => Err(invalid("jwks holds a private key.")),
            (Some(keys), None) => KeySet::from_json(keys)
                .map(drop)
                .map_err(|why| invalid(format!("jwks cannot be used: {why}."))),
            (None, Some(url)) if plain_url(url).is_ok_and(|url| url.scheme() == "https") => Ok(()),
            (None, Some(_)) => Err(invalid("jwks_uri must be an https URL.")),
            _ => Err(invalid("private_key_jwt needs either jwks or jwks_uri.")),
        }
    }
}

pub(super) fn invalid(description: impl Into<String>) -> OAuthError {
    OAuthError::new("invalid_client_metadata", description.into())
}

fn member<'a, T: Deserialize<'a>>(
    document: &'a Value,
    name: &str,
) -> Result<Option<T>, OAuthError> {
    Option::deserialize(&document[name]).map_err(|_| {
        invalid(format!(
            "{name} has a type or a value that is not supported."
        ))
    })
}

fn holds_a_secret(key_set: &Value) -> bool {
    let mut keys = key_set["keys"].as_array().into_iter().flatten();
    keys.any(|key| !key["d"].is_null() || !key["k"].is_null())
}

fn redirect_uris(
    document: &Value,
    source: Source,
    app_schemes: &[String],
) -> Result<Vec<String>, OAuthError> {
    let refuse = |why: String| OAuthError::new("invalid_redirect_uri", why);
    let listed = Vec::<String>::deserialize(&document["redirect_uris"]).unwrap_or_default();
    let mut uris = Vec::new();
    for (index, uri) in listed.into_iter().enumerate() {
        match redirect_uri::check(&uri, app_schemes) {
            Ok(()) => uris.push(uri),
            // One document serves every server, and may list schemes that only others allow.
            Err(_) if source == Source::Document => {}
            Err(why) => return Err(refuse(format!("redirect_uris[{index}] {why}."))),
        }
    }
    if !(1..=MAX_REDIRECT_URIS).contains(&uris.len()) {
        return Err(refuse(format!(
            "redirect_uris must be a list of 1 to {MAX_REDIRECT_URIS} https, loopback or allowed app URIs."
        )));
    }
    Ok(uris)
}

fn display_name(name: &str) -> String {
    let line = one_line(name);
    match line.is_empty() {
        true => "Unnamed app".to_owned(),
        false => line.chars().take(MAX_NAME_CHARACTERS).collect(),
    }
}
