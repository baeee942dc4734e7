//! The manual's examples, as doctests, and what a test needs from a second crate.

pub mod manual_app;

use suprnova_agents::tool;

/// Has the name of a tool in the test binary.
#[tool(name = "twin", description = "Clash with a tool in another crate.", callers = [public])]
pub async fn twin() {}

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../docs/agent-accounts.md")]
    mod agent_accounts {}
    #[doc = include_str!("../../docs/commands.md")]
    mod commands {}
    #[doc = include_str!("../../docs/existing-app.md")]
    mod existing_app {}
    #[doc = include_str!("../../docs/mcp.md")]
    mod mcp {}
    #[doc = include_str!("../../docs/pages.md")]
    mod pages {}
    #[doc = include_str!("../../docs/rich-calls.md")]
    mod rich_calls {}
    #[doc = include_str!("../../docs/testing.md")]
    mod testing {}
    #[doc = include_str!("../../docs/tools.md")]
    mod tools {}
    #[doc = include_str!("../../docs/deploying.md")]
    mod deploying {}
    #[doc = include_str!("../../docs/schemas.md")]
    mod schemas {}
    #[doc = include_str!("../../docs/rust-front-ends.md")]
    mod rust_front_ends {}
    #[doc = include_str!("../../docs/consent-pages.md")]
    mod consent_pages {}
    #[doc = include_str!("../../docs/sign-in.md")]
    mod sign_in {}
    #[doc = include_str!("../../docs/outside-issuers.md")]
    mod outside_issuers {}
    #[doc = include_str!("../../docs/live.md")]
    mod live {}
}
