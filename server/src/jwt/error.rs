/// Why a token was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum JwtError {
    Malformed,
    Algorithm,
    UnknownKey,
    Signature,
    NoExpiry,
    Expired,
    NotYetValid,
    /// The token may be good. The cause is for the log.
    KeysUnavailable(String),
}

impl JwtError {
    /// What the client is told.
    pub(crate) fn reason(&self) -> &'static str {
        match self {
            Self::Malformed => "the token is not a well-formed JWT",
            Self::Algorithm => "the token is not signed with a supported asymmetric algorithm",
            Self::UnknownKey => "the issuer publishes no key for the token's kid and alg",
            Self::Signature => "the token's signature does not match the issuer's key",
            Self::NoExpiry => "the token has no exp claim",
            Self::Expired => "the token has expired",
            Self::NotYetValid => "the token's nbf or iat is in the future",
            Self::KeysUnavailable(_) => "the issuer's keys could not be fetched",
        }
    }
}
