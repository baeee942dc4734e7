//! This library through its public API, with every default check on. The budgets are counted,
//! under limits that no run reaches.

use std::time::Duration;

use axum::http::header;
use axum::http::request::Parts;
use axum::response::Html;
use axum::{BoxError, Json};
use suprnova_agents::routing::{get, post};
use suprnova_agents::{
    Account, AgentsConfig, App, CallLimit, Host, HostError, PageTools, Router, StaticTokens,
    ToolCaller, tool, tool_input, tool_scopes,
};

use crate::Arguments;
use crate::note::{NewNote, Note};

pub(crate) const AMPLE: CallLimit = CallLimit::new(10_000_000, Duration::from_secs(60));
/// The tools that are written out below.
const OWN_TOOLS: usize = 4;

tool_scopes! {
    mod scope {
        WRITE = "notes:write" => "Write notes";
        ORDER = "orders:write" => "Place orders";
    }
}

#[tool(name = "create_note", description = "Create a note for the signed-in user.", callers = [public], output = Note)]
async fn store(form: NewNote) -> Json<Note> {
    Json(form.into())
}

#[tool(name = "create_own_note", description = "Create a note for the signed-in user.", callers = [user], scopes = [scope::WRITE], output = Note)]
async fn store_own(form: NewNote) -> Json<Note> {
    Json(form.into())
}

#[tool(name = "preview_note", description = "Show a note as it would be stored.", callers = [public], output = Note)]
async fn preview(form: NewNote) -> Json<Note> {
    Json(form.into())
}

#[tool_input]
struct Line {
    /// The article.
    #[validate(length(min = 1, max = 40))]
    sku: String,
    /// How many.
    #[validate(range(min = 1, max = 99))]
    count: u32,
    /// Labels.
    tags: Vec<String>,
}

#[tool_input]
struct Order {
    /// The order.
    id: u64,
    /// Its lines.
    lines: Vec<Line>,
}

#[tool(name = "save_order", description = "Save an order.", callers = [user], scopes = [scope::ORDER])]
async fn save_order(order: Order) -> Json<(u64, usize)> {
    Json((
        order.id,
        order
            .lines
            .iter()
            .map(|line| line.sku.len() + line.count as usize + line.tags.len())
            .sum(),
    ))
}

/// Accounts in memory. Any cookie signs its value in.
struct Everyone;

impl Host for Everyone {
    async fn viewer(&self, parts: &mut Parts) -> Result<Option<Account>, HostError> {
        Ok(parts
            .headers
            .get(header::COOKIE)
            .and_then(|cookie| cookie.to_str().ok())
            .map(|id| Account::new(id, "epoch")))
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        Ok(Some(Account::new(id, "epoch")))
    }
}

pub(crate) async fn build(url: &str, arguments: &Arguments) -> Result<App, BoxError> {
    let tokens = StaticTokens::new()
        .token(
            "notes",
            "notes-token",
            ToolCaller::user(1).scopes([scope::WRITE]),
        )
        .token(
            "orders",
            "orders-token",
            ToolCaller::user(1).scopes([scope::ORDER]),
        );
    let mut config = AgentsConfig::new()
        .app_url(url)
        .host(Everyone)
        .resolver(tokens)
        .trusted_proxies(["127.0.0.1"]);
    if !arguments.default_limits {
        config = config
            .caller_limit(AMPLE)
            .address_limit(AMPLE)
            .request_limit(AMPLE);
    }
    #[cfg(feature = "sign-in")]
    let config = arguments.sign_in.add_to(config).await?;
    let fillers = arguments.tools - OWN_TOOLS;
    let on_page = (0..fillers.min(63))
        .map(|n| format!("filler_{n}"))
        .chain(["create_own_note".to_owned()]);
    let routes = Router::new()
        .route("/notes", post(store))
        .route("/notes/own", post(store_own))
        .route("/notes/preview", get(preview))
        .route("/orders/{id}", post(save_order))
        .route("/plain", get(suprnova_bench::plain_page))
        .route(
            "/page",
            get(async |page: PageTools| page.element().await.map(Html)).with_tools(on_page),
        )
        .merge(suprnova_bench_filler::routes(fillers));
    Ok(routes.try_agents(config)?.finish())
}
