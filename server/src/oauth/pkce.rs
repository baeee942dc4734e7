//! Proof Key for Code Exchange (RFC 7636), with S256 only.

use std::ops::RangeInclusive;

use super::error::OAuthError;
use super::opaque::has_digest;
use super::params::Params;

const CHALLENGE_LENGTH: usize = 43;
const VERIFIER_LENGTH: RangeInclusive<usize> = 43..=128;

pub(super) fn challenge(params: &Params) -> Result<&str, OAuthError> {
    // Some base64 libraries pad, which changes no bit.
    let challenge = params.require("code_challenge")?.trim_end_matches('=');
    if params.get("code_challenge_method")? != Some("S256") {
        return Err(OAuthError::invalid_request(
            "code_challenge_method must be S256.",
        ));
    }
    if challenge.len() != CHALLENGE_LENGTH || !is_made_of(challenge, b"-_") {
        return Err(OAuthError::invalid_request(
            "code_challenge must be the base64url SHA-256 digest of the verifier.",
        ));
    }
    Ok(challenge)
}

pub(super) fn verify(params: &Params, challenge: &str) -> Result<(), OAuthError> {
    let verifier = params.require("code_verifier")?;
    if !VERIFIER_LENGTH.contains(&verifier.len()) || !is_made_of(verifier, b"-._~") {
        return Err(OAuthError::invalid_request(
            "code_verifier must be 43 to 128 letters, digits, -, ., _ or ~.",
        ));
    }
    if !has_digest(verifier, challenge) {
        return Err(OAuthError::invalid_grant(
            "code_verifier does not match code_challenge.",
        ));
    }
    Ok(())
}

fn is_made_of(text: &str, marks: &[u8]) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || marks.contains(&byte))
}
