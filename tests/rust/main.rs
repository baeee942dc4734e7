//! The one Rust test binary, with a module for each subject.

mod support;

mod access;
mod agent_auth;
mod commands;
mod faults;
mod issuers;
mod lifecycles;
mod live;
mod mcp;
mod oauth;
mod page;
mod released;
mod stores;
mod tools;
