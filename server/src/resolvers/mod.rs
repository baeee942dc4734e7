//! From a bearer token to a caller.

mod chain;
#[cfg(feature = "outside-issuer")]
mod outside;
mod resolver;
mod static_tokens;

pub(crate) use chain::{Resolvers, Unresolved, load_account};
#[cfg(feature = "outside-issuer")]
pub use outside::{Introspection, IssuerError, OutsideIssuer, TokenVerifier};
pub use resolver::{CallerResolver, ResolveContext, ResolveError};
pub use static_tokens::StaticTokens;
