//! The three ways to register.

mod delegation;
mod id_jag;
mod register;

pub use id_jag::AssertedUser;
pub(super) use id_jag::{ASSERTION_TYPE, TYP};
