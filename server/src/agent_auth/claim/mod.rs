//! The claim: the agent asks for a code, the user enters it, and the app is told.

mod ceremony;
mod confirm;
mod delivery;
mod outcome;

pub(super) use ceremony::{POLL_INTERVAL, read_email};
pub use outcome::{ClaimConfirmation, ClaimLookup, ClaimRefusal, PendingClaim};
