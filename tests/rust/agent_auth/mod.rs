//! Agent accounts under auth.md.

mod claim;
mod claim_page;
mod delivery;
mod discovery;
mod fixture;
mod id_jag;
mod maintenance;
mod operations;
mod process;
mod races;
mod registration;
mod revocation;
mod steps;
mod tokens;
mod wiring;
