use std::fmt;

use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING as P256, EcdsaKeyPair};
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use jsonwebtoken::{Algorithm, EncodingKey};
use pem::{EncodeConfig, LineEnding, Pem};

use crate::secret::random_bytes;

pub(super) const ID_VARIABLE: &str = "AGENT_AUTH_KEY_ID";
pub(super) const KEY_VARIABLE: &str = "AGENT_AUTH_PRIVATE_KEY";

/// A private key and its id, as [`AgentAuth::signing_key`](crate::AgentAuth::signing_key) takes them.
#[derive(Clone)]
pub struct SigningKey {
    id: String,
    pem: String,
}

impl SigningKey {
    /// Makes a P-256 key. Keep it: nodes and restarts must agree on the key.
    pub fn generate() -> Self {
        let key = EcdsaKeyPair::generate(&P256).and_then(|pair| pair.to_pkcs8v1());
        let key = key.expect("the operating system's random generator failed");
        let format = EncodeConfig::new().set_line_ending(LineEnding::LF);
        let pem = pem::encode_config(&Pem::new("PRIVATE KEY", key.as_ref()), format);
        Self::new(
            &format!("{:016x}", u64::from_be_bytes(random_bytes())),
            &pem,
        )
    }

    pub(in crate::agent_auth) fn new(id: &str, pem: &str) -> Self {
        Self {
            id: id.trim().to_owned(),
            // Only some readers of a `.env` file turn `\n` into a line break.
            pem: pem.replace("\\n", "\n").replace("\\r", ""),
        }
    }

    /// The `kid` of what this key signs.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The private key.
    pub fn pem(&self) -> &str {
        &self.pem
    }

    /// The two lines of a `.env` file that configure this key.
    pub fn to_env(&self) -> String {
        let pem = self.pem.trim().replace('\n', "\\n");
        format!("{ID_VARIABLE}={}\n{KEY_VARIABLE}=\"{pem}\"\n", self.id)
    }

    /// The key to sign with, and the one to publish. The error never quotes the key.
    pub(super) fn load(&self) -> Result<(EncodingKey, Jwk), &'static str> {
        const WRONG_KIND: &str = "is not an unencrypted P-256 key";
        if self.id.is_empty() {
            return Err("has a blank id");
        }
        // OpenSSL writes an `EC PARAMETERS` block first.
        let blocks = pem::parse_many(&self.pem).unwrap_or_default();
        let block = blocks
            .iter()
            .find(|block| block.tag().ends_with("PRIVATE KEY"));
        let block = block.ok_or("is not a whole private key in PEM, from BEGIN to END")?;
        let pair =
            EcdsaKeyPair::from_private_key_der(&P256, block.contents()).or(Err(WRONG_KIND))?;
        let private = EncodingKey::from_ec_der(pair.to_pkcs8v1().or(Err(WRONG_KIND))?.as_ref());
        crate::jwt::choose_backend();
        let mut public = Jwk::from_encoding_key(&private, Algorithm::ES256).or(Err(WRONG_KIND))?;
        public.common.key_id = Some(self.id.clone());
        public.common.public_key_use = Some(PublicKeyUse::Signature);
        Ok((private, public))
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}
