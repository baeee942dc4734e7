//! What a browser is told while the database is away.

use std::time::Duration;

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::error::{AppError, Result};

/// The same as an MCP call's `call_timeout`.
const DEADLINE: Duration = Duration::from_secs(30);

/// Goes outside the session's layers, which answer an empty 500 when their store fails.
pub(crate) async fn report_outages(request: Request, next: Next) -> Result<Response> {
    let answer = tokio::time::timeout(DEADLINE, next.run(request)).await;
    let answer = answer.map_err(AppError::unavailable)?;
    let is_empty = !answer.headers().contains_key(header::CONTENT_TYPE);
    if answer.status() == StatusCode::INTERNAL_SERVER_ERROR && is_empty {
        return Err(AppError::unavailable(
            "the session could not be read or saved",
        ));
    }
    Ok(answer)
}
