//! Live components: pages that the server draws and patches.

mod board;
mod consent;
mod counter;
mod tally;

use std::sync::Arc;

use askama::Template;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use suprnova_agents::live::{Island, Live, LiveConfig, LiveError, island};
use suprnova_agents::routing::get;
use suprnova_agents::{AgentsConfig, Gate, Router, async_trait};

use super::plain;
use crate::accounts::SignedIn;
use crate::error::Result;
use crate::state::AppState;
use crate::web::{Frontend, Kit, Page, View};
use board::Board;
use counter::Counter;
use tally::Tally;

/// The front end of Live components.
pub fn frontend() -> Frontend {
    Frontend(Arc::new(Components))
}

struct Components;

#[derive(Template)]
enum Body<'a> {
    #[template(path = "live/notes.html")]
    Notes {
        base: &'a str,
        runtime: &'a str,
        board: &'a Island,
    },
    #[template(path = "live/counters.html")]
    Counters { islands: &'a [Island] },
}

#[async_trait]
impl Kit for Components {
    async fn render(&self, view: &View, page: Page) -> Result<Response> {
        let Page::Notes(notes) = &page else {
            let head = view.tools.head().await?;
            return plain::render(view, page, &head, |_, _| Ok(String::new())).await;
        };
        let (live, base) = (
            Live::new(view.tools.clone(), view.state.clone()),
            view.settings().base(),
        );
        let board = &match island!(live, "notes", Board::mount(base.into(), notes.q.clone())).await
        {
            Ok(board) => board,
            Err(error) => return Ok(error.into_response()),
        };
        let runtime = &view.tools.api_url();
        document(
            view,
            page.title(),
            Body::Notes {
                base,
                runtime,
                board,
            }
            .render()?,
        )
        .await
    }

    fn routes(&self) -> Router<AppState> {
        let script = include_str!("../../../templates/live/notes.js");
        super::consent::routes::<Self>()
            .route("/counters", get(counters))
            .route(
                "/notes.js",
                get(([(CONTENT_TYPE, "text/javascript")], script)),
            )
            .live::<Board>()
            .live::<Counter>()
            .live::<Tally>()
    }

    fn has_consent_pages(&self) -> bool {
        true
    }

    fn configure(&self, state: &AppState, config: AgentsConfig) -> AgentsConfig {
        config
            .live(LiveConfig::new().connection(state.agents_database.clone()))
            .gate(Gate::new().define("live:app.tally.mount", tally::may_mount))
    }
}

async fn counters(
    SignedIn(user): SignedIn,
    live: Live<AppState>,
    view: View,
) -> Result<Response, LiveError> {
    let islands = &[
        island!(live, "left", Counter::mount(0, "Left counter".into())).await?,
        island!(live, "right", Counter::mount(10, "Right counter".into())).await?,
        island!(live, "main", Tally::mount(0, user.id.to_string())).await?,
    ];
    Ok(
        document(&view, "Counters", Body::Counters { islands }.render()?)
            .await
            .into_response(),
    )
}

async fn document(view: &View, title: &str, body: String) -> Result<Response> {
    plain::document(&view.shell(title).await?, &view.tools.head().await?, &body)
}
