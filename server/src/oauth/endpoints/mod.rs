//! The routes that clients call, with no cookie.

mod metadata;
mod register;
mod revoke;
mod token;

use std::sync::Arc;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};

use super::error::OAuthError;
use super::server::AuthorizationServer;
use crate::mounts::{Mounts, open_cors};

type Server = Arc<AuthorizationServer>;

pub(super) fn mount(server: &Server, mounts: &mut Mounts) {
    let open = |route: MethodRouter<Server>| route.with_state(server.clone()).layer(open_cors());
    for (name, route) in [
        ("token", post(token::answer)),
        ("revoke", post(revoke::answer)),
        ("register", post(register::answer)),
    ] {
        let route = route.fallback(post_only).layer(from_fn(finish));
        mounts.machine.push((server.route(name), open(route)));
    }
    let keys = open(get(metadata::key_set));
    mounts.machine.push((server.route("jwks"), keys));

    // Under a prefix, clients look for RFC 8414's name only at the root of the host, which the
    // app may not own. OpenID's name is the one that they also try under the prefix.
    for name in ["oauth-authorization-server", "openid-configuration"] {
        let (path, prefix) = (format!("/.well-known/{name}"), server.site.url.prefix());
        let document = open(get(metadata::document));
        if !prefix.is_empty() {
            let at_root = (format!("{path}{prefix}"), document.clone());
            mounts.host_root.push(at_root);
        }
        mounts.machine.push((path, document));
    }
}

async fn post_only() -> impl IntoResponse {
    let error = OAuthError::invalid_request("This endpoint takes POST.");
    error.with_status(StatusCode::METHOD_NOT_ALLOWED)
}

/// The headers that RFC 6749 §5.1 and §5.2 ask for.
async fn finish(request: Request, next: Next) -> Response {
    // A browser meets an unasked-for Basic challenge with a password prompt.
    let tried_header = request.headers().contains_key(header::AUTHORIZATION);
    let mut response = next.run(request).await;
    let challenge = tried_header && response.status() == StatusCode::UNAUTHORIZED;
    let mut set = |name, value| {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value))
    };
    set(header::CACHE_CONTROL, "no-store");
    set(header::PRAGMA, "no-cache");
    if challenge {
        set(header::WWW_AUTHENTICATE, r#"Basic realm="oauth""#);
    }
    response
}
