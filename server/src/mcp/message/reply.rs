use axum::http::StatusCode;

use super::Line;

/// One JSON-RPC response, and what HTTP says beside it.
#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: StatusCode,
    pub(crate) json: Line,
    pub(crate) challenge: Option<String>,
    pub(crate) retry_after: Option<u64>,
}

impl Reply {
    pub(crate) fn ok(json: Line) -> Self {
        Self {
            status: StatusCode::OK,
            json,
            challenge: None,
            retry_after: None,
        }
    }

    /// A response up to its `result` or `error`, which will take about `room` bytes.
    pub(crate) fn open(id: Option<&str>, room: usize) -> Line {
        let mut json = Line::with_room(48 + id.map_or(0, str::len) + room);
        json.push(r#"{"jsonrpc":"2.0","#);
        if let Some(id) = id {
            json.push(r#""id":"#).push(id).push(",");
        }
        json
    }
}
