//! From a bearer token to a caller.

mod chain;
mod resolver;
mod static_tokens;

pub(crate) use chain::{Resolvers, Unresolved, load_account};
pub use resolver::{CallerResolver, ResolveContext, ResolveError};
pub use static_tokens::StaticTokens;
