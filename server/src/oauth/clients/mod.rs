//! Who a client is: named in code, described by a document at its id, or registered.

mod assertion;
mod authenticate;
mod directory;
mod document;
mod metadata;
mod pinned;
mod stored;

pub(super) use authenticate::Authenticated;
pub(super) use directory::Asker;
pub(super) use directory::{Client, Clients};
pub(super) use metadata::{AuthMethod, ClientMetadata, Source};
pub use pinned::OAuthClient;
pub(super) use stored::StoredClient;
