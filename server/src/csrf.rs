//! tower-http's cross-site request check, as a question that an extractor can ask.

use std::convert::Infallible;
use std::future::ready;

use axum::http::request::Parts;
use axum::http::{Request, Response, StatusCode, header};
use futures_util::FutureExt;
use tower::{Layer, Service, service_fn};
use tower_http::csrf::CsrfLayer;

use crate::public_url::PublicUrl;
use crate::refusal::Refusal;

#[derive(Default)]
pub(crate) struct CrossSiteCheck(CsrfLayer);

impl CrossSiteCheck {
    /// `origins` are other sites whose pages may write with the user's cookie.
    pub(crate) fn new(url: &PublicUrl, origins: &[String]) -> Result<Self, String> {
        // Behind a proxy that rewrites `Host`, only APP_URL tells the app's own origin.
        let own = url.is_configured().then(|| url.origin());
        let others = origins
            .iter()
            .map(|origin| origin.trim().trim_end_matches('/'));
        let add =
            |layer: CsrfLayer, origin: &str| layer.add_trusted_origin(origin.to_ascii_lowercase());
        let layer = own
            .into_iter()
            .chain(others)
            .try_fold(CsrfLayer::new(), add);
        layer.map(Self).map_err(|error| {
            format!("csrf_trusted_origin: {error}. Write one such as \"https://www.example.com\".")
        })
    }

    /// Refuses a write that another site's page made the browser send.
    pub(crate) fn verify(&self, parts: &Parts) -> Result<(), Refusal> {
        let mut probe = Request::new(());
        *probe.method_mut() = parts.method.clone();
        *probe.uri_mut() = parts.uri.clone();
        for name in [
            header::ORIGIN,
            header::HOST,
            header::HeaderName::from_static("sec-fetch-site"),
        ] {
            if let Some(value) = parts.headers.get(&name) {
                probe.headers_mut().insert(name, value.clone());
            }
        }
        let pass = service_fn(|_| ready(Ok::<_, Infallible>(Response::new(()))));
        match self.0.layer(pass).call(probe).now_or_never() {
            Some(Ok(answer)) if answer.status() == StatusCode::OK => Ok(()),
            _ => {
                let origin = parts.headers.get(header::ORIGIN);
                tracing::info!(
                    ?origin,
                    "a write from another site was refused. If that site is yours, call `csrf_trusted_origin`"
                );
                let message = "This request came from another site's page, so it was not run.";
                Err(Refusal::new(StatusCode::FORBIDDEN, message))
            }
        }
    }
}
