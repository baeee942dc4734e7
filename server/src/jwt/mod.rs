//! JSON Web Tokens: their signatures, their claims, and the keys that issuers publish.

mod claims;
mod error;
mod key_cache;
mod key_set;
mod token;

pub(crate) use claims::Claims;
pub(crate) use error::JwtError;
pub(crate) use key_cache::KeyCache;
pub(crate) use key_set::{ALGORITHMS, KeySet, choose_backend};
pub(crate) use token::Jwt;
