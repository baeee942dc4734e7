//! The project's `.env`, with keys of its own.

use anyhow::Context;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use pem::Pem;

/// The server crate can make the signing key too, but would bring a database into this program.
pub(super) fn env_file(name: &str) -> anyhow::Result<String> {
    let key =
        EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING).and_then(|pair| pair.to_pkcs8v1());
    let key = key.ok().context("cannot make a signing key")?;
    let pem = pem::encode(&Pem::new("PRIVATE KEY", key.as_ref()));
    let pem = pem.lines().collect::<Vec<_>>().join("\\n");
    let (app_key, key_id) = (random::<32>()?, random::<9>()?);
    Ok(format!(
        "# Git ignores this file. src/settings.rs lists what else can be set.\n\
         APP_NAME={name}\n\
         \n\
         # Seals the state that clients hold.\n\
         APP_KEY={app_key}\n\
         \n\
         # Signs agents' identities.\n\
         AGENT_AUTH_KEY_ID={key_id}\n\
         AGENT_AUTH_PRIVATE_KEY=\"{pem}\"\n"
    ))
}

fn random<const BYTES: usize>() -> anyhow::Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes)?;
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}
