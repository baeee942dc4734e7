//! What a component's methods may return.

use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::component::Fields;
use super::error::{Result, or_refuse};

/// How an action ends. One that returns `()` is accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The state is kept, and the island is rendered again.
    Accepted,
    /// The state is kept, and the page stays as it is.
    NoRender,
    /// The state is kept, and the browser goes to this address.
    Redirect(String),
}

impl Outcome {
    /// Sends the browser to `location`. A headless caller reads it in the result.
    pub fn redirect(location: impl Into<String>) -> Self {
        Self::Redirect(location.into())
    }

    pub(super) fn report(&self, state: &Fields) -> Value {
        match self {
            Self::Accepted => json!({ "outcome": "accepted", "state": state }),
            Self::NoRender => json!({ "outcome": "no_render", "state": state }),
            Self::Redirect(to) => json!({ "outcome": "redirect", "state": state, "location": to }),
        }
    }
}

#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "an action cannot return `{Self}`",
    note = "return `()` or `Outcome`, or a `Result` of one whose error is `IntoResponse`"
)]
pub trait IntoOutcome {
    fn into_outcome(self) -> Result<Outcome>;
}

impl IntoOutcome for () {
    fn into_outcome(self) -> Result<Outcome> {
        Ok(Outcome::Accepted)
    }
}

impl IntoOutcome for Outcome {
    fn into_outcome(self) -> Result<Outcome> {
        Ok(self)
    }
}

impl<T: IntoOutcome, E: IntoResponse> IntoOutcome for Result<T, E> {
    fn into_outcome(self) -> Result<Outcome> {
        or_refuse(self)?.into_outcome()
    }
}

#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "this method cannot return `{Self}`",
    note = "return `{T}`, or a `Result` of it whose error is `IntoResponse`"
)]
pub trait Returned<T> {
    fn into_result(self) -> Result<T>;
}

impl<T> Returned<T> for T {
    fn into_result(self) -> Result<T> {
        Ok(self)
    }
}

impl<T, E: IntoResponse> Returned<T> for Result<T, E> {
    fn into_result(self) -> Result<T> {
        or_refuse(self)
    }
}
