use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Claims, JwtError};

const MAX_BYTES: usize = 16 * 1024;

/// A token in the compact form (RFC 7515 7.1) that has been read, and not yet verified.
pub(crate) struct Jwt<'a> {
    pub(super) header: Header,
    pub(super) signed: &'a str,
    pub(super) signature: &'a str,
    claims: Claims,
}

/// `jku`, `jwk` and `x5u` are left unread: a token never chooses its own key.
#[derive(Deserialize)]
pub(super) struct Header {
    pub(super) alg: String,
    pub(super) kid: Option<String>,
    typ: Option<String>,
    crit: Option<IgnoredAny>,
}

impl<'a> Jwt<'a> {
    pub(crate) fn parse(token: &'a str) -> Result<Self, JwtError> {
        let read = || {
            let (signed, signature) = token.rsplit_once('.')?;
            let (header, claims) = signed.split_once('.')?;
            Some(Self {
                // We understand no extension, so a critical one refuses the token (RFC 7515 4.1.11).
                header: decode(header).filter(|header: &Header| header.crit.is_none())?,
                claims: decode(claims)?,
                signed,
                signature,
            })
        };
        let within_limit = token.len() <= MAX_BYTES;
        within_limit.then(read).flatten().ok_or(JwtError::Malformed)
    }

    /// Good only for choosing which keys to verify with.
    pub(crate) fn unverified(&self) -> &Claims {
        &self.claims
    }

    /// `typ` is a media type: it has no case, and `application/` is implied (RFC 7515 4.1.9).
    pub(crate) fn has_type(&self, expected: &str) -> bool {
        self.header.typ.as_ref().is_some_and(|typ| {
            let typ = typ.to_ascii_lowercase();
            typ.strip_prefix("application/").unwrap_or(&typ) == expected
        })
    }
}

fn decode<T: DeserializeOwned>(part: &str) -> Option<T> {
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(part).ok()?).ok()
}
