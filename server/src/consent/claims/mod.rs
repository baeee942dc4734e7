//! A user's claim of an agent: the facade, its JSON routes and the default page.

mod facade;
mod input;
mod json;
mod page;
mod routes;

pub use facade::AgentClaims;
pub(crate) use routes::mount_claims;
