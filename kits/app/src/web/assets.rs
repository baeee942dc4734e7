//! Files that need no session.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use tower_http::services::ServeDir;

use crate::settings::Settings;
use crate::state::AppState;

pub(crate) fn assets(settings: &Settings) -> Router<AppState> {
    let file = |kind, text: &'static str| get(([(CONTENT_TYPE, kind)], text));
    let stylesheet = file("text/css", include_str!("../../public/app.css"));
    let icon = file("image/svg+xml", include_str!("../../public/icon.svg"));
    Router::new()
        .route("/app.css", stylesheet)
        .route("/icon.svg", icon)
        .nest_service("/build", ServeDir::new(&settings.build_dir))
}
