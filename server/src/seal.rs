//! State that a client carries for us but can neither read nor change.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};

use crate::clock::Clock;
use crate::secret::{Digest, random_bytes};

const VERSION: u8 = 1;
const NONCE_BYTES: usize = 24;
const MIN_KEY_CHARACTERS: usize = 32;

/// Seals with XChaCha20-Poly1305 under `APP_KEY`.
///
/// An envelope is base64url of `version | nonce | ciphertext`, and its plaintext starts with the
/// expiry. The binding (a purpose, then whatever else must match) is authenticated but not sent.
pub(crate) struct Sealer {
    cipher: XChaCha20Poly1305,
    clock: Clock,
    configured: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum SealError {
    /// Changed, or sealed under another key or binding.
    Invalid,
    Expired,
}

impl Sealer {
    pub(crate) fn new(app_key: Option<&str>, clock: Clock) -> Result<Self, String> {
        let Some(key) = app_key else {
            return Ok(Self::for_this_process(clock));
        };
        if key.len() < MIN_KEY_CHARACTERS {
            return Err(format!(
                "APP_KEY is shorter than {MIN_KEY_CHARACTERS} characters. \
                 Set it to the output of `openssl rand -base64 32`."
            ));
        }
        let key = Digest::of(format!("suprnova-agents envelope {key}"));
        let cipher = XChaCha20Poly1305::new(key.as_bytes().into());
        Ok(Self {
            cipher,
            clock,
            configured: true,
        })
    }

    pub(crate) fn for_this_process(clock: Clock) -> Self {
        let cipher = XChaCha20Poly1305::new(&random_bytes().into());
        Self {
            cipher,
            clock,
            configured: false,
        }
    }

    /// Whether other nodes, and this one after a restart, can open these envelopes.
    pub(crate) fn has_app_key(&self) -> bool {
        self.configured
    }

    pub(crate) fn seal(&self, binding: &[&str], expires_at_ms: i64, content: &[u8]) -> String {
        let nonce: [u8; NONCE_BYTES] = random_bytes();
        let payload = Payload {
            msg: &[&expires_at_ms.to_be_bytes(), content].concat(),
            aad: &associated_data(binding),
        };
        let sealed = self
            .cipher
            .encrypt(&nonce.into(), payload)
            .expect("content is far below the cipher's 256 GiB limit");
        URL_SAFE_NO_PAD.encode([&[VERSION][..], &nonce, &sealed].concat())
    }

    pub(crate) fn open(&self, binding: &[&str], envelope: &str) -> Result<Vec<u8>, SealError> {
        let plain = self.decrypt(binding, envelope).ok_or(SealError::Invalid)?;
        let (expiry, content) = plain.split_first_chunk().ok_or(SealError::Invalid)?;
        if i64::from_be_bytes(*expiry) <= self.clock.now_ms() {
            return Err(SealError::Expired);
        }
        Ok(content.to_vec())
    }

    fn decrypt(&self, binding: &[&str], envelope: &str) -> Option<Vec<u8>> {
        let bytes = URL_SAFE_NO_PAD.decode(envelope).ok()?;
        let (nonce, msg) = bytes
            .strip_prefix(&[VERSION])?
            .split_first_chunk::<NONCE_BYTES>()?;
        let aad = &associated_data(binding);
        self.cipher.decrypt(nonce.into(), Payload { msg, aad }).ok()
    }
}

/// Lengths keep `["ab", "c"]` apart from `["a", "bc"]`.
fn associated_data(binding: &[&str]) -> Vec<u8> {
    let mut data = vec![VERSION];
    for part in binding {
        data.extend((part.len() as u64).to_be_bytes());
        data.extend(part.as_bytes());
    }
    data
}
