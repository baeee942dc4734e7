//! What a claim page is told.

use axum::http::StatusCode;
use serde::Serialize;

use crate::agent_auth::IdentityType;
use crate::scope::Scope;

/// The answer of [`AgentClaims::pending`](crate::AgentClaims::pending).
#[derive(Clone, Debug)]
pub enum ClaimLookup {
    /// The signed-in user may confirm this claim.
    Pending(PendingClaim),
    /// There is nothing to show.
    Refused(ClaimRefusal),
}

/// A claim that waits for its code. Show every scope and both warnings, and isolate the other
/// texts with `<bdi>`, since the user, the agent or the provider chose them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PendingClaim {
    /// How the agent registered.
    pub registration_type: IdentityType,
    /// For an ID-JAG, the provider's name on the trust list.
    pub provider: Option<String>,
    /// The signed-in user's address.
    pub signed_in_as: String,
    /// The address that the agent named, in lower case.
    pub email: String,
    /// Everything that the agent will be able to do.
    pub scopes: Vec<Scope>,
    /// How long the code has left.
    pub expires_in_seconds: u64,
    /// How many codes may still be entered.
    pub attempts_remaining: u32,
    /// No agent has acted for this account before.
    pub first_time_account: bool,
    /// No agent from this provider has acted for this account before.
    pub first_time_provider: bool,
}

/// The answer of [`AgentClaims::confirm`](crate::AgentClaims::confirm).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClaimConfirmation {
    /// The agent is the user's. Its next poll gets its tokens.
    Claimed {
        /// The agent's registration.
        registration_id: String,
    },
    /// The code was wrong. With no attempts left, the agent must ask for a new one.
    WrongCode {
        /// How many codes may still be entered.
        attempts_remaining: u32,
    },
    /// The code was not looked at.
    Refused(ClaimRefusal),
}

/// Why a claim cannot be shown or confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimRefusal {
    /// Nobody is signed in, or not recently enough.
    SignIn,
    /// The claim names another address, or the user's own is not verified.
    OtherAccount,
    /// There is no such attempt, or it has been confirmed or replaced.
    NotFound,
    /// The code expired, or was entered wrongly too often.
    Ended,
    /// The link has no attempt token.
    Invalid,
}

impl ClaimRefusal {
    /// The `error` of the JSON routes, such as `other_account`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::SignIn => "sign_in",
            Self::OtherAccount => "other_account",
            Self::NotFound => "not_found",
            Self::Ended => "ended",
            Self::Invalid => "invalid_request",
        }
    }

    /// The status to answer with.
    pub const fn status(self) -> StatusCode {
        match self {
            Self::SignIn => StatusCode::UNAUTHORIZED,
            Self::OtherAccount => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Ended => StatusCode::GONE,
            Self::Invalid => StatusCode::BAD_REQUEST,
        }
    }

    /// What to tell the person. It gives away nothing of the claim.
    pub const fn message(self) -> &'static str {
        match self {
            Self::SignIn => "Sign in to connect this agent.",
            Self::OtherAccount => {
                "Sign in with the email address that you gave the agent, then open the link again. That address must be verified."
            }
            Self::NotFound => {
                "This link has been used or replaced. If your agent is not connected yet, ask it for a new link and code."
            }
            Self::Ended => {
                "This code has expired, or was entered wrongly too often. Ask your agent for a new link and code."
            }
            Self::Invalid => "This link is incomplete. Copy the whole of it from your agent.",
        }
    }
}
