//! What every default page shares. A template extends `consent/layout.html` and has a `frame`.

use std::sync::Arc;

use askama::Template;
use axum::http::header;
use axum::middleware::map_response;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::MethodRouter;

use super::notice::Notice;
use crate::oauth::AuthorizationServer;
use crate::refusal::Refusal;

/// A file, because an inline style would not pass an app's own `default-src 'self'`.
pub(crate) const STYLESHEET: &str = "consent.css";
const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'";

#[derive(Clone)]
pub(crate) struct Frame {
    pub(crate) app_name: String,
    pub(crate) stylesheet: String,
    /// The path of the connected-agents page.
    pub(crate) connected_agents: String,
}

impl Frame {
    pub(crate) fn new(server: &AuthorizationServer) -> Arc<Self> {
        Arc::new(Self {
            app_name: server.site.name.clone(),
            stylesheet: server.public_path(&server.route(STYLESHEET)),
            connected_agents: server.page_path(&server.connected_agents_page),
        })
    }

    /// Gives handlers the frame as their state, and shows a [`Notice`] that they return as a page.
    pub(crate) fn serve(self: &Arc<Self>, route: MethodRouter<Arc<Self>>) -> MethodRouter {
        let frame = self.clone();
        let show_notice = move |mut response: Response| {
            let notice = response.extensions_mut().remove::<Notice>();
            std::future::ready(notice.map_or(response, |notice| notice.show(&frame)))
        };
        route
            .layer(map_response(show_notice))
            .with_state(self.clone())
    }

    pub(crate) fn render(&self, page: impl Template) -> Response {
        match page.render() {
            Ok(html) => ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(html)).into_response(),
            Err(error) => Refusal::unavailable("the page", error).into_response(),
        }
    }
}

pub(crate) async fn stylesheet() -> impl IntoResponse {
    let headers = [
        (header::CONTENT_TYPE, "text/css; charset=utf-8"),
        (header::CACHE_CONTROL, "public, max-age=3600"),
    ];
    (
        headers,
        include_str!("../../../templates/consent/consent.css"),
    )
}
