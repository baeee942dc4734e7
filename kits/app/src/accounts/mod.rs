//! People's accounts, on axum-login.

pub(crate) mod manage;
mod password;
mod sessions;
pub(crate) mod sign_in;
pub(crate) mod sign_up;
mod signed_in;
mod users;
pub(crate) mod verify;

pub(crate) use sessions::Sessions;
pub(crate) use signed_in::{SIGNED_IN_AT, SignedIn};
pub use users::{User, Users};

pub(crate) type Auth = axum_login::AuthSession<Users>;
