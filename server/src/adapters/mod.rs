//! Ready ties to the libraries that apps sign users in with.

#[cfg(feature = "axum-login")]
mod axum_login;
mod browser_only;
#[cfg(feature = "tower-sessions")]
mod session;
#[cfg(feature = "tower-sessions")]
mod session_key;

#[cfg(feature = "axum-login")]
pub use axum_login::AxumLogin;
pub use browser_only::BrowserOnly;
#[cfg(feature = "tower-sessions")]
pub use session_key::SessionKey;
