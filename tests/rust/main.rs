//! The one Rust test binary, with a module for each subject.

mod support;

mod agent_auth;
mod commands;
mod issuers;
mod live;
mod mcp;
mod oauth;
mod page;
mod stores;
mod tools;
