//! Every route, and the layers around them.

use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state, map_response_with_state};
use axum_login::AuthManagerLayerBuilder;
use suprnova_agents::routing::{get, patch, post};
use suprnova_agents::{AgentsConfig, App, BrowserOnly, Router};
use tower_http::csrf::CsrfLayer;

use crate::accounts::{Sessions, manage, sign_in, sign_up, verify};
use crate::error::AppError;
use crate::state::AppState;
use crate::{help, notes, web};

/// The finished app. The error lists every mistake in its tools and in `agents`.
pub(crate) fn app(state: &AppState, agents: AgentsConfig) -> anyhow::Result<App> {
    let cookies = Sessions(state.pool.clone()).layer(&state.settings);
    let notes_page = get(notes::page::index).with_tools([
        "search_notes",
        "create_note",
        "update_note",
        "delete_note",
    ]);

    let router = Router::new()
        .route("/", get(help::index))
        .route("/help/search", get(help::search))
        .route("/notes", notes_page.post(notes::tools::create))
        .route("/notes/search", get(notes::tools::search))
        .route(
            "/notes/{id}",
            patch(notes::tools::update).delete(notes::tools::delete),
        )
        .route("/login", get(sign_in::show).post(sign_in::submit))
        .route("/logout", post(sign_in::sign_out))
        .route("/signup", get(sign_up::show).post(sign_up::submit))
        .route("/account", get(manage::show))
        .route("/account/password", post(manage::change_password))
        .route("/account/sign-out-others", post(manage::sign_out_others))
        .route("/account/verify", get(verify::open).post(verify::resend))
        .merge(state.kit.routes())
        .share_tools(["search_help"])
        .fallback(not_found)
        .layer(from_fn_with_state(state.clone(), web::answer_people))
        // After the routes, and inside the layer that reads the session cookie.
        .try_agents(agents)?
        .layer(AuthManagerLayerBuilder::new(state.users.clone(), cookies).build())
        .layer(BrowserOnly(from_fn(web::report_outages)))
        .layer(CsrfLayer::new().add_trusted_origin(state.settings.origin())?)
        .merge(web::assets(&state.settings))
        .layer(map_response_with_state(
            web::security_headers(&state.settings)?,
            web::add_headers,
        ));
    Ok(router.with_state(state.clone()).finish())
}

async fn not_found() -> AppError {
    AppError::new(StatusCode::NOT_FOUND, "There is nothing at this address.")
}
