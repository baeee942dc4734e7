//! The default pages: server-rendered HTML with no script.

pub(super) mod approval;
pub(super) mod authorize;
pub(super) mod connected;
mod frame;
mod hand_off;
mod notice;

pub(crate) use frame::Frame;
pub(super) use frame::{STYLESHEET, stylesheet};
pub(super) use hand_off::hand_off;
#[cfg(feature = "agent-auth")]
pub(super) use notice::Notice;
