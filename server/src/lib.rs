//! Serve axum handlers as tools to browser agents and MCP clients.

mod account;
mod budget;
mod caller;
mod clock;
mod csrf;
mod environment;
#[cfg(feature = "fetch")]
mod fetch;
mod host;
#[cfg(feature = "fetch")]
mod jwt;
mod limit;
mod mounts;
mod proxies;
mod public_url;
mod refusal;
mod resolvers;
mod scope;
mod seal;
mod secret;
mod site;

pub use async_trait::async_trait;

pub use account::Account;
pub use budget::{BudgetStore, Verdict};
pub use caller::{CallerKind, Channel, Registration, ToolCaller};
pub use clock::Clock;
#[cfg(feature = "fetch")]
pub use fetch::{FetchError, Fetcher, HttpFetcher};
pub use host::{CsrfToken, Host, HostError};
pub use limit::CallLimit;
pub use refusal::Refusal;
pub use resolvers::{CallerResolver, ResolveContext, ResolveError, StaticTokens};
#[cfg(feature = "outside-issuer")]
pub use resolvers::{Introspection, IssuerError, OutsideIssuer, TokenVerifier};
pub use scope::{Scope, declared_scopes};
