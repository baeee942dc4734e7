//! Sends an MCP call into the app and collects the route's answer.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::response::Parts;
use axum::http::{HeaderName, StatusCode, header};
use axum::routing::future::RouteFuture;
use futures_util::FutureExt;
use serde_json::Value;
use suprnova_webmcp_schema::{Answer, Outcome};
use tower::Service;

use crate::body::{Unread, read_body};
use crate::caller::{CURRENT, ToolCaller};
use crate::deadline::within;
use crate::tool::Visit;

pub(crate) struct RouteAnswer {
    /// Only its status, type and extensions are read, so `Set-Cookie` goes nowhere.
    pub(crate) head: Parts,
    pub(crate) body: Bytes,
    reached_handler: bool,
}

impl RouteAnswer {
    pub(crate) fn outcome(&self) -> Outcome<'_> {
        let text = |name: HeaderName| self.head.headers.get(name)?.to_str().ok();
        let own_redirect = self.reached_handler && self.head.status.is_redirection();
        let answer = Answer {
            status: self.head.status.as_u16(),
            content_type: text(header::CONTENT_TYPE),
            redirect: own_redirect.then(|| text(header::LOCATION)).flatten(),
            retry_after: text(header::RETRY_AFTER),
            body: &self.body,
        };
        answer.outcome::<Value>()
    }
}

/// Finds the request's route. No layer or handler runs until this is [received](receive).
pub(crate) fn route(app: &axum::Router, request: Request) -> RouteFuture<Infallible> {
    app.clone().call(request)
}

/// An error is a sentence for the agent.
pub(crate) async fn receive(
    routed: &mut RouteFuture<Infallible>,
    visit: &Visit,
    timeout: Duration,
    max_bytes: usize,
) -> Result<RouteAnswer, String> {
    let exchange = async {
        let Ok(response) = routed.await;
        let (head, body) = response.into_parts();
        warn_of_layer_order(visit, head.status);
        let body = read_body(body, max_bytes).await.map_err(|unread| match unread {
            Unread::TooLarge => format!("The tool ran, but its answer is larger than {max_bytes} bytes (max_result_bytes). Ask for less."),
            Unread::Broken | Unread::Late => "The tool ran, but its answer broke off.".into(),
        })?;
        Ok(RouteAnswer {
            head,
            body,
            reached_handler: visit.reached_handler.get(),
        })
    };
    // The app's outer layers and a streamed body run outside the bridge, and a policy there must see the caller too.
    let caller = visit
        .call
        .as_ref()
        .map_or_else(ToolCaller::guest, |call| call.caller.clone());
    let exchange = CURRENT.scope(caller, exchange);
    match within(timeout, AssertUnwindSafe(pin!(exchange)).catch_unwind()).await {
        Some(Ok(answer)) => answer,
        Some(Err(_panic)) => Err("The tool failed with an error on the server.".into()),
        None => Err(format!(
            "The tool gave no answer within {timeout:?} and was stopped. It may have done part of its work."
        )),
    }
}

fn warn_of_layer_order(visit: &Visit, status: StatusCode) {
    let is_a_wall = status.is_redirection()
        || matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN);
    if is_a_wall && !visit.passed_bridge.get() {
        tracing::warn!(
            "A layer added after `.agents(..)` answered an MCP call with {status}. \
             Add a login wall before `.agents(..)`, and wrap a CSRF layer in `BrowserOnly`."
        );
    }
}
