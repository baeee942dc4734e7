//! Serve axum handlers as tools to browser agents and MCP clients.

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
mod account;
mod adapters;
#[cfg(feature = "agent-auth")]
mod agent_auth;
mod body;
mod boot_error;
mod budget;
mod caller;
mod clock;
#[cfg(feature = "commands")]
mod commands;
mod config;
#[cfg(feature = "oauth")]
mod consent;
mod csrf;
#[cfg(feature = "_database")]
#[cfg_attr(not(feature = "oauth"), allow(dead_code, unused_imports))]
mod db;
mod deadline;
mod dispatch;
mod environment;
#[cfg(feature = "fetch")]
#[cfg_attr(not(feature = "agent-auth"), allow(dead_code, unused_imports))]
mod fetch;
mod host;
#[cfg(feature = "fetch")]
#[cfg_attr(not(feature = "agent-auth"), allow(dead_code, unused_imports))]
mod jwt;
mod limit;
#[cfg(feature = "live")]
pub mod live;
mod mcp;
mod mounts;
#[cfg(feature = "oauth")]
mod oauth;
#[cfg(any(feature = "commands", feature = "oauth"))]
mod one_line;
mod page;
mod proxies;
mod public_url;
mod refusal;
mod resolvers;
pub mod routing;
mod scope;
mod seal;
mod secret;
mod site;
mod spare;
#[cfg(feature = "testing")]
pub mod testing;
mod tool;
mod weights;

pub use async_trait::async_trait;
pub use suprnova_agents_macros::{tool, tool_input, tool_output, tool_schema, tool_scopes};
pub use suprnova_webmcp_schema::wire::{FORM_TOOL_FIELD, FORM_TOOL_HEADER, TOOL_CALL_HEADER};
pub use suprnova_webmcp_schema::{FieldErrors, ToolInput, ValidationError};

pub use account::Account;
#[cfg(feature = "axum-login")]
pub use adapters::AxumLogin;
pub use adapters::BrowserOnly;
#[cfg(feature = "tower-sessions")]
pub use adapters::SessionKey;
#[cfg(feature = "agent-auth")]
pub use agent_auth::{
    AgentAuditEvent, AgentAuth, AgentClaimed, AssertedUser, ClaimConfirmation, ClaimLookup,
    ClaimRefusal, IdentityType, PendingClaim, SigningKey, TrustedIssuer,
};
pub use boot_error::BootError;
pub use budget::{BudgetStore, Verdict};
#[cfg(feature = "redis")]
pub use budget::{RedisBudgets, RedisError};
pub use caller::{CallerKind, Channel, Registration, ToolCaller};
pub use clock::Clock;
#[cfg(feature = "commands")]
pub use commands::AgentsCommand;
pub use config::AgentsConfig;
#[cfg(feature = "agent-auth")]
pub use consent::AgentClaims;
#[cfg(feature = "oauth")]
pub use consent::{
    AgentApprovals, ApprovalDecision, ApprovalLookup, ConnectedAgents, ConsentGuard,
    ConsentPageHeaders, PendingApproval,
};
#[cfg(feature = "_database")]
pub use db::{Database, DatabaseError};
#[cfg(feature = "fetch")]
pub use fetch::{FetchError, Fetcher, HttpFetcher};
pub use host::{CsrfToken, Host, HostError};
pub use limit::CallLimit;
#[cfg(feature = "live")]
pub use live::{Gate, LiveMountRequest};
pub use mcp::Endpoint;
#[cfg(feature = "oauth")]
pub use oauth::{AgentAccount, ClientGrant, OAuthClient, OAuthServer, Timestamp};
pub use page::{PageTools, WebMcpConfig};
pub use refusal::Refusal;
pub use resolvers::{CallerResolver, ResolveContext, ResolveError, StaticTokens};
#[cfg(feature = "outside-issuer")]
pub use resolvers::{Introspection, IssuerError, OutsideIssuer, TokenVerifier};
pub use routing::{App, Router};
pub use scope::{Scope, declared_scopes};
pub use tool::{Ask, Input, InputRequired, InvalidInput, Progress, Tool, ToolResult};
