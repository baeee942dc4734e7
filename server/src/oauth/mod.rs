//! The OAuth 2.1 authorization server. What a person sees of it is in `consent`.

mod authorize;
mod boot;
mod clients;
mod config;
mod endpoints;
mod error;
mod extension;
mod grants;
pub(crate) mod opaque;
mod params;
mod pkce;
mod prune;
mod redirect_uri;
mod request;
mod resolver;
pub(crate) mod resource;
pub(crate) mod scopes;
mod server;
mod timestamp;

pub use clients::OAuthClient;
pub use config::OAuthServer;
pub(crate) use error::OAuthError;
pub use extension::AgentAccount;
pub use grants::ClientGrant;
pub(crate) use params::Params;
pub(crate) use redirect_uri::Destination;
pub(crate) use request::read_body;
pub(crate) use server::AuthorizationServer;
pub use timestamp::Timestamp;

#[cfg(feature = "agent-auth")]
pub(crate) use self::{
    boot::check_path,
    config::Page,
    extension::Extension,
    prune::PruneReport,
    request::{ClientRequest, MAX_BYTES},
    server::grantor,
};
