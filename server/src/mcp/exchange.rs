//! What a transport knows about the message that it hands over.

use axum::body::Bytes;

use super::call::Running;
use super::message::{Reply, Revision};
use crate::caller::ToolCaller;
use crate::dispatch::Origin;

pub(super) struct Exchange<'a> {
    pub(super) caller: &'a ToolCaller,
    /// The bytes that the message borrows from, so that the arguments reach the route uncopied.
    pub(super) body: &'a Bytes,
    pub(super) origin: &'a Origin<'a>,
    pub(super) transport: Transport,
    /// The revision of a request that states none.
    pub(super) assumed: Revision,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Transport {
    Http {
        accepts_stream: bool,
    },
    #[cfg(feature = "stdio")]
    Stdio,
}

impl Transport {
    pub(super) fn is_http(self) -> bool {
        matches!(self, Self::Http { .. })
    }

    pub(super) fn carries_progress(self) -> bool {
        self != Self::Http {
            accepts_stream: false,
        }
    }
}

pub(super) enum Handled {
    /// A notification, which gets no reply.
    Accepted,
    Now(Reply),
    /// A call that passed every check, and starts when it is first polled.
    Call(Running),
}
