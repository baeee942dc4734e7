use jsonwebtoken::crypto::{self, CryptoProvider};
use jsonwebtoken::{Algorithm, DecodingKey};
use serde_json::Value;

use super::{Claims, Jwt, JwtError};

/// The algorithms that are accepted. All are asymmetric, so a public key is never a secret.
pub(crate) const ALGORITHMS: [&str; 9] = [
    "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "EdDSA",
];

/// A stranger's token with no `kid` must not cost a verification for each key of a set.
const MAX_TRIED_KEYS: usize = 4;
const MAX_KEYS: usize = 64;

/// jsonwebtoken panics once an app's features give it two backends, unless one is installed.
pub(crate) fn choose_backend() {
    if CryptoProvider::try_get_default().is_none() {
        // An error means that another thread has just installed one.
        let _ = crypto::aws_lc::DEFAULT_PROVIDER.install_default();
    }
}

/// An issuer's public signing keys (RFC 7517).
pub(crate) struct KeySet(Vec<Key>);

struct Key {
    id: Option<String>,
    algorithms: &'static [&'static str],
    public: DecodingKey,
}

impl KeySet {
    /// Keys of other kinds and uses are skipped (RFC 7517 5). An empty set is how an issuer
    /// withdraws every key.
    pub(crate) fn from_json(document: &Value) -> Result<Self, &'static str> {
        choose_backend();
        let listed = document["keys"].as_array();
        let listed = listed.ok_or("the key set has no `keys` list")?;
        let keys: Vec<Key> = listed.iter().filter_map(Key::from_json).collect();
        if keys.len() > MAX_KEYS {
            return Err("the key set has more than 64 signing keys");
        }
        Ok(Self(keys))
    }

    /// Checks the signature, and no claim.
    pub(crate) fn verify<'t>(&self, jwt: &'t Jwt<'_>) -> Result<&'t Claims, JwtError> {
        let (name, algorithm) = algorithm_of(jwt)?;
        let mut error = JwtError::UnknownKey;
        let candidates = self.0.iter().filter(|key| {
            let named = jwt.header.kid.is_none() || key.id.is_none() || key.id == jwt.header.kid;
            named && key.algorithms.contains(&name)
        });
        for key in candidates.take(MAX_TRIED_KEYS) {
            match crypto::verify(jwt.signature, jwt.signed.as_bytes(), &key.public, algorithm) {
                Ok(true) => return Ok(jwt.unverified()),
                _ => error = JwtError::Signature,
            }
        }
        Err(error)
    }
}

pub(super) fn algorithm_of<'t>(jwt: &'t Jwt<'_>) -> Result<(&'t str, Algorithm), JwtError> {
    let name = usual_name(&jwt.header.alg);
    let algorithm = name.parse().ok().filter(|_| ALGORITHMS.contains(&name));
    Ok((name, algorithm.ok_or(JwtError::Algorithm)?))
}

/// RFC 9864 gave EdDSA on this curve a second name.
fn usual_name(algorithm: &str) -> &str {
    match algorithm {
        "Ed25519" => "EdDSA",
        other => other,
    }
}

impl Key {
    fn from_json(jwk: &Value) -> Option<Self> {
        let text = |name: &str| jwk[name].as_str();
        // Some issuers pad their base64.
        let number = |name: &str| Some(text(name)?.trim_end_matches('='));
        let operations = jwk["key_ops"].as_array();
        if text("use").is_some_and(|usage| usage != "sig")
            || operations.is_some_and(|list| !list.iter().any(|operation| operation == "verify"))
        {
            return None;
        }
        let point = || DecodingKey::from_ec_components(number("x")?, number("y")?).ok();
        let (algorithms, public): (&'static [&str], _) = match (text("kty")?, text("crv")) {
            ("RSA", _) => (
                &["RS256", "RS384", "RS512", "PS256", "PS384", "PS512"],
                DecodingKey::from_rsa_components(number("n")?, number("e")?).ok()?,
            ),
            ("EC", Some("P-256")) => (&["ES256"], point()?),
            ("EC", Some("P-384")) => (&["ES384"], point()?),
            ("OKP", Some("Ed25519")) => (
                &["EdDSA"],
                DecodingKey::from_ed_components(number("x")?).ok()?,
            ),
            _ => return None,
        };
        // A key that names its algorithm serves no other (RFC 8725 3.1).
        let algorithms = match text("alg").map(usual_name) {
            Some(only) => std::slice::from_ref(algorithms.iter().find(|name| **name == only)?),
            None => algorithms,
        };
        Some(Self {
            id: text("kid").map(str::to_owned),
            algorithms,
            public,
        })
    }
}
