//! Serve axum handlers as tools to browser agents and MCP clients.

mod account;
mod budget;
mod caller;
mod clock;
mod csrf;
mod environment;
mod host;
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
pub use host::{CsrfToken, Host, HostError};
pub use limit::CallLimit;
pub use refusal::Refusal;
pub use resolvers::{CallerResolver, ResolveContext, ResolveError, StaticTokens};
pub use scope::{Scope, declared_scopes};
