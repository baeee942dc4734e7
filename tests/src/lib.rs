//! The manual's examples, as doctests, and what a test needs from a second crate.

use suprnova_agents::tool;

/// Has the name of a tool in the test binary.
#[tool(name = "twin", description = "Clash with a tool in another crate.", callers = [public])]
pub async fn twin() {}

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/schemas.md")]
    mod schemas {}
    #[doc = include_str!("../../docs/outside-issuers.md")]
    mod outside_issuers {}
}
