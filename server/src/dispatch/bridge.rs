//! The layer that `.agents(..)` adds: inside the app's cookie layer, outside its login wall.

use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::Route;
use futures_util::TryFutureExt;
use futures_util::future::BoxFuture;
use suprnova_webmcp_schema::wire::TOOL_CALL_HEADER;
use tower::{Layer, Service, ServiceExt};

use super::page_call::{begin_page_call, finish_page_call};
use crate::account::Account;
use crate::caller::{CURRENT, ToolCaller};
use crate::page::{add_agent_tools, is_inertia, keep_private};
use crate::refusal::Refusal;
use crate::tool::{Call, Runtime, StandIn, Visit};

/// Every click looks it up, and a name given as text is parsed each time.
static TOOL_CALL: HeaderName = HeaderName::from_static(TOOL_CALL_HEADER);

#[derive(Clone)]
pub(crate) struct BridgeLayer(pub(crate) Arc<Runtime>);

impl Layer<Route> for BridgeLayer {
    type Service = Bridge;

    fn layer(&self, route: Route) -> Bridge {
        let runtime = Arc::clone(&self.0);
        Bridge(Arc::new(Bridged { runtime, route }))
    }
}

/// axum clones every layer of a route for each request, and cloning a `Route` allocates.
#[derive(Clone)]
pub(crate) struct Bridge(Arc<Bridged>);

struct Bridged {
    runtime: Arc<Runtime>,
    route: Route,
}

impl Service<Request> for Bridge {
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request) -> Self::Future {
        let (runtime, mut route) = (&self.0.runtime, self.0.route.clone());
        let visit = request.extensions().get::<Arc<Visit>>();
        if let Some(visit) = visit.filter(|visit| visit.is_mcp()) {
            visit.passed_bridge.set();
            let call = visit
                .call
                .as_ref()
                .filter(|call| lands_on_own_route(call, &request));
            return match call.map(|call| call.caller.clone()) {
                Some(caller) => mcp_call(runtime, caller, route, request),
                None => Box::pin(async { Ok(astray().into_response()) }),
            };
        }
        let visit = Visit::new(Arc::clone(runtime), None);
        let headers = request.headers();
        if headers.contains_key(&TOOL_CALL)
            || is_inertia(headers)
            || request.extensions().get::<StandIn>().is_some()
        {
            return Box::pin(async {
                Ok(browser_request(visit, route, request).await.into_response())
            });
        }
        // Most requests are plain clicks, which get the smallest future.
        let visit = Arc::new(visit);
        request.extensions_mut().insert(Arc::clone(&visit));
        let response = route.call(request);
        Box::pin(response.map_ok(move |response| with_cache_rule(&visit, response)))
    }
}

fn mcp_call(
    runtime: &Arc<Runtime>,
    caller: ToolCaller,
    mut route: Route,
    mut request: Request,
) -> <Bridge as Service<Request>>::Future {
    let Some(account) = caller.account().cloned() else {
        if let Some(host) = &runtime.site.host {
            host.act_as_nobody(request.extensions_mut());
        }
        return Box::pin(CURRENT.scope(caller, route.call(request)));
    };
    let runtime = Arc::clone(runtime);
    Box::pin(CURRENT.scope(caller, async move {
        Ok(act_as(&runtime, account, route, request).await)
    }))
}

/// An argument such as `export` would otherwise steer `/posts/{id}` into `/posts/export`.
fn lands_on_own_route(call: &Call, request: &Request) -> bool {
    let matched = request.extensions().get::<MatchedPath>();
    call.tool
        .is_at(request.method(), matched.map(MatchedPath::as_str))
}

fn astray() -> Refusal {
    Refusal::new(
        StatusCode::BAD_REQUEST,
        "The arguments lead to a route that does not serve this tool.",
    )
}

async fn browser_request(
    mut visit: Visit,
    route: Route,
    request: Request,
) -> Result<Response, Refusal> {
    let (mut parts, body) = request.into_parts();
    visit.call = begin_page_call(&visit, &mut parts).await?;
    let visit = Arc::new(visit);
    let inertia = is_inertia(&parts.headers).then(|| parts.clone());
    let stand_in = parts
        .extensions
        .get()
        .and_then(|StandIn(user)| user.account().cloned());
    parts.extensions.insert(Arc::clone(&visit));

    let request = Request::from_parts(parts, body);
    let run = async {
        match stand_in {
            Some(account) => act_as(&visit.runtime, account, route, request).await,
            None => route.oneshot(request).await.into_response(),
        }
    };
    let mut response = match &visit.call {
        Some(call) => finish_page_call(&visit, CURRENT.scope(call.caller.clone(), run).await),
        None => run.await,
    };
    if let Some(parts) = inertia {
        response = add_agent_tools(&visit, &parts, response).await?;
    }
    Ok(with_cache_rule(&visit, response))
}

fn with_cache_rule(visit: &Visit, mut response: Response) -> Response {
    if visit.depends_on_viewer.get() {
        keep_private(response.headers_mut());
    }
    response
}

async fn act_as(
    runtime: &Arc<Runtime>,
    account: Account,
    route: Route,
    request: Request,
) -> Response {
    type Acting = axum::extract::State<(Arc<Runtime>, Account)>;
    // Only axum's middleware can make the `Next` that a host takes.
    let ask_host = |state: Acting, request: Request, next: Next| async move {
        let (runtime, account) = &*state;
        match &runtime.site.host {
            Some(host) => host.act_as(account, request, next).await,
            None => next.run(request).await,
        }
    };
    let layer = from_fn_with_state((Arc::clone(runtime), account), ask_host);
    layer.layer(route).oneshot(request).await.into_response()
}

/// For an app with routes added after `.agents(..)`, which the bridge does not wrap.
pub(crate) async fn refuse_unbridged_calls(
    runtime: axum::extract::State<Arc<Runtime>>,
    request: Request,
    next: Next,
) -> Response {
    let matched = request
        .extensions()
        .get::<MatchedPath>()
        .map(MatchedPath::as_str);
    let mcp_call = request
        .extensions()
        .get::<Arc<Visit>>()
        .and_then(|visit| visit.call.as_ref());
    let tool = match (mcp_call, request.headers().get(&TOOL_CALL)) {
        (None, None) => return next.run(request).await,
        (Some(call), _) => Some(&call.tool),
        (None, Some(name)) => name.to_str().ok().and_then(|name| runtime.tools.get(name)),
    };
    let is_own_page = matched.is_some_and(|path| runtime.own_pages.iter().any(|own| own == path));
    if is_own_page || tool.is_some_and(|tool| tool.is_at(request.method(), matched)) {
        next.run(request).await
    } else {
        astray().into_response()
    }
}
