//! The OAuth server and its consent pages.

mod authorize;
mod boot;
mod client_authentication;
mod code;
mod connected_agents;
mod consent_guard;
mod consent_pages;
mod default_store;
mod discovery;
mod documents;
pub(crate) mod fixture;
mod prune;
mod refresh;
mod registration;
mod storage;
mod tokens;
