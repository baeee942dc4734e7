//! What a client's `Accept` says of event streams (RFC 9110 section 12.5.1).

use axum::http::{HeaderMap, header};

use crate::weights::weighted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Streams {
    Refused,
    /// Clients list both types equally, and JSON is the cheaper.
    Accepted,
    Preferred,
}

impl Streams {
    pub(super) fn of(headers: &HeaderMap) -> Self {
        // What the protocol has every client send.
        if headers
            .get_all(header::ACCEPT)
            .iter()
            .eq(["application/json, text/event-stream"])
        {
            return Self::Accepted;
        }
        let (mut stream, mut json, mut anything) = (0.0, None, 0.0);
        for (name, weight) in weighted(headers, header::ACCEPT) {
            if name.eq_ignore_ascii_case("text/event-stream") {
                stream = weight;
            } else if name.eq_ignore_ascii_case("application/json") {
                json = Some(weight);
            } else if name == "*/*" || name.eq_ignore_ascii_case("application/*") {
                anything = weight;
            }
        }
        if stream > json.unwrap_or(anything) {
            Self::Preferred
        } else if stream > 0.0 {
            Self::Accepted
        } else {
            Self::Refused
        }
    }
}
