use std::time::{Duration, SystemTime, UNIX_EPOCH};

use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::signing_key::{ID_VARIABLE, KEY_VARIABLE, SigningKey};
use crate::clock::millis;
use crate::environment::setting;
use crate::jwt::{Claims, Jwt, JwtError, KeySet};

const PREVIOUS_ID: &str = "AGENT_AUTH_PREVIOUS_KEY_ID";
const PREVIOUS_KEY: &str = "AGENT_AUTH_PREVIOUS_PRIVATE_KEY";
const ROTATED_AT: &str = "AGENT_AUTH_PREVIOUS_ROTATED_AT";

/// The keys that the builder was given. The environment supplies the others.
#[derive(Default)]
pub(crate) struct KeySettings {
    pub(crate) current: Option<SigningKey>,
    pub(crate) previous: Option<(SigningKey, SystemTime)>,
}

/// Signs with the current key, and verifies with the previous one too until it retires.
pub(crate) struct KeyRing {
    id: String,
    private: EncodingKey,
    current: PublicKeys,
    /// Both keys, and when the previous one retires.
    during_rotation: Option<(PublicKeys, i64)>,
}

struct PublicKeys {
    document: Value,
    set: KeySet,
}

impl KeyRing {
    /// `longest_assertion` is how long after its rotation a key's assertions may still be good.
    pub(crate) fn new(settings: &KeySettings, longest_assertion: Duration) -> Result<Self, String> {
        let current = match settings.current.clone() {
            Some(key) => key,
            None => from_environment(ID_VARIABLE, KEY_VARIABLE)?.ok_or_else(|| {
                format!("Agent auth needs a signing key. Run the `agents:key` command, and set the {ID_VARIABLE} and {KEY_VARIABLE} that it prints.")
            })?,
        };
        let (private, public) = current.load().map_err(|fault| {
            format!("The signing key ({KEY_VARIABLE}) {fault}. The `agents:key` command prints a new one.")
        })?;
        let previous = match settings.previous.clone() {
            Some(previous) => Some(previous),
            None => previous_from_environment()?,
        };
        let mut during_rotation = None;
        if let Some((key, rotated_at)) = previous {
            let fault = |fault| format!("The previous signing key ({PREVIOUS_KEY}) {fault}.");
            if key.id() == current.id() {
                return Err(fault(
                    "has the same id as the current one; each key needs its own",
                ));
            }
            let both = PublicKeys::new(json!([public, key.load().map_err(fault)?.1]))?;
            let rotated_at = rotated_at.duration_since(UNIX_EPOCH).unwrap_or_default();
            during_rotation = Some((both, millis(rotated_at.saturating_add(longest_assertion))));
        }
        Ok(Self {
            id: current.id().to_owned(),
            private,
            current: PublicKeys::new(json!([public]))?,
            during_rotation,
        })
    }

    pub(crate) fn sign(&self, typ: &str, claims: &Value) -> jsonwebtoken::errors::Result<String> {
        let mut header = Header::new(Algorithm::ES256);
        (header.typ, header.kid) = (Some(typ.to_owned()), Some(self.id.clone()));
        jsonwebtoken::encode(&header, claims, &self.private)
    }

    /// Checks the signature, and no claim.
    pub(crate) fn verify<'t>(&self, jwt: &'t Jwt<'_>, now: i64) -> Result<&'t Claims, JwtError> {
        self.public(now).set.verify(jwt)
    }

    /// The key set to publish.
    pub(crate) fn document(&self, now: i64) -> &Value {
        &self.public(now).document
    }

    fn public(&self, now: i64) -> &PublicKeys {
        match &self.during_rotation {
            Some((both, retires_at)) if now < *retires_at => both,
            _ => &self.current,
        }
    }
}

impl PublicKeys {
    fn new(keys: Value) -> Result<Self, String> {
        let document = json!({ "keys": keys });
        let set = KeySet::from_json(&document)?;
        Ok(Self { document, set })
    }
}

fn from_environment(id_name: &str, key_name: &str) -> Result<Option<SigningKey>, String> {
    match (setting(id_name), setting(key_name)) {
        (Some(id), Some(pem)) => Ok(Some(SigningKey::new(&id, &pem))),
        (None, None) => Ok(None),
        _ => Err(format!(
            "Only one of {id_name} and {key_name} is set. Set both."
        )),
    }
}

fn previous_from_environment() -> Result<Option<(SigningKey, SystemTime)>, String> {
    let Some(key) = from_environment(PREVIOUS_ID, PREVIOUS_KEY)? else {
        return Ok(None);
    };
    let rotated_at =
        setting(ROTATED_AT).and_then(|time| OffsetDateTime::parse(&time, &Rfc3339).ok());
    let rotated_at = rotated_at.ok_or_else(|| {
        format!("Set {ROTATED_AT} to when the previous key stopped signing, such as 2027-01-02T09:00:00Z.")
    })?;
    Ok(Some((key, rotated_at.into())))
}
