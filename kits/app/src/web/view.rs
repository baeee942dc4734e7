//! A browser's request, with the ways to answer it.

use axum::RequestPartsExt;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use suprnova_agents::PageTools;
use tower_sessions::Session;
use url::Url;

use super::page::Viewer;
use super::{Flash, Page, Shell};
use crate::accounts::Auth;
use crate::error::{AppError, Result};
use crate::settings::Settings;
use crate::state::AppState;

pub(crate) struct View {
    pub(crate) state: AppState,
    pub(crate) auth: Auth,
    pub(crate) session: Session,
    pub(crate) tools: PageTools,
    pub(crate) method: Method,
    pub(crate) headers: HeaderMap,
    uri: Uri,
}

impl FromRequestParts<AppState> for View {
    type Rejection = AppError;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
        let missing = |(_, why): (StatusCode, &str)| AppError::internal(why);
        let auth = parts.extract::<Auth>().await;
        let session = parts.extract::<Session>().await;
        Ok(Self {
            state: state.clone(),
            auth: auth.map_err(missing)?,
            session: session.map_err(missing)?,
            tools: parts.extract::<PageTools>().await?,
            method: parts.method.clone(),
            headers: parts.headers.clone(),
            uri: parts.uri.clone(),
        })
    }
}

impl View {
    pub(crate) fn settings(&self) -> &Settings {
        &self.state.settings
    }

    pub(crate) fn path(&self, route: &str) -> String {
        self.settings().path(route)
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub(crate) fn is_inertia(&self) -> bool {
        self.headers.contains_key("x-inertia")
    }

    /// The path and query in the browser's address bar.
    pub(crate) fn address(&self) -> String {
        self.path(self.uri.path_and_query().map_or("/", |it| it.as_str()))
    }

    pub(crate) async fn render(&self, page: Page) -> Result<Response> {
        self.state.kit.render(self, page).await
    }

    /// The layout's data. It spends the flash.
    pub(crate) async fn shell(&self, title: &str) -> Result<Shell> {
        let flash = self.take_flash().await?;
        Ok(Shell {
            app_name: self.settings().app_name.clone(),
            title: title.to_owned(),
            base: self.settings().base().to_owned(),
            user: self.auth.user().await.map(|user| Viewer {
                verified: user.verified_at.is_some(),
                email: user.email,
            }),
            notice: flash.notice,
            errors: flash.errors,
            typed_email: flash.email,
            devtools: self
                .settings()
                .is_development()
                .then(|| self.tools.devtools(&self.path("/mcp"))),
        })
    }

    pub(crate) fn redirect(&self, route: &str) -> Response {
        Redirect::to(&self.path(route)).into_response()
    }

    /// Loads `address` as a new document, also from an Inertia visit or an htmx request.
    pub(crate) fn leave_for(&self, address: &str) -> Response {
        if self.is_inertia() {
            (StatusCode::CONFLICT, [("x-inertia-location", address)]).into_response()
        } else if self.headers.contains_key("hx-request") {
            (StatusCode::UNAUTHORIZED, [("hx-redirect", address)]).into_response()
        } else {
            Redirect::to(address).into_response()
        }
    }

    /// Returns to the page that holds the form.
    pub(crate) fn back(&self) -> Response {
        Redirect::to(&self.form_page()).into_response()
    }

    pub(crate) async fn send_back(&self, flash: Flash) -> Result<Response> {
        self.flash(flash).await?;
        Ok(self.back())
    }

    pub(crate) fn ask_to_sign_in(&self) -> Response {
        let return_to = match self.method {
            Method::GET | Method::HEAD => self.address(),
            _ => self.form_page(),
        };
        self.sign_in_for(&return_to)
    }

    pub(crate) fn sign_in_for(&self, return_to: &str) -> Response {
        let query = [("return_to", return_to)];
        self.leave_for(&with_query(&self.path("/login"), &query))
    }

    /// `address` as a path and query, if a browser would resolve it to a page of this app.
    pub(crate) fn own_address(&self, address: &str) -> Option<String> {
        let root = Url::parse(&self.settings().url("/")).ok()?;
        let url = root.join(address).ok()?;
        let path = &url[url::Position::BeforePath..];
        let inside = url.as_str().starts_with(root.as_str()) && !path.starts_with("//");
        (inside && !address.is_empty()).then(|| path.to_owned())
    }

    /// The referrer, or else the section that the route is in: `/notes` for `/notes/7`.
    fn form_page(&self) -> String {
        let referrer = self.header(header::REFERER.as_str());
        referrer
            .and_then(|address| self.own_address(address))
            .unwrap_or_else(|| {
                let section = self.uri.path().split('/').nth(1).unwrap_or_default();
                self.path(&format!("/{section}"))
            })
    }
}

/// `path` with those of the pairs that are not empty.
pub(crate) fn with_query(path: &str, pairs: &[(&str, &str)]) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.extend_pairs(pairs.iter().filter(|(_, value)| !value.is_empty()));
    match query.finish() {
        query if query.is_empty() => path.to_owned(),
        query => format!("{path}?{query}"),
    }
}
