//! rmcp at its fastest: stateless, JSON answers, no session manager, and its tool router in a static.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use axum::BoxError;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use rmcp::handler::server::router::tool::ToolRouter;
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ServerHandler, tool, tool_handler, tool_router};
use sha2::{Digest, Sha256};
use sqlx::SqlitePool;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions};

use crate::bare::{NewNote, Note, create};

const TOKEN: &str = "rmcp-bench-token";

static TOOLS: OnceLock<ToolRouter<Notes>> = OnceLock::new();

#[derive(Clone)]
struct Notes;

#[tool_router]
impl Notes {
    #[tool(description = "Create a note for the signed-in user.")]
    async fn create_note(
        &self,
        Parameters(note): Parameters<NewNote>,
    ) -> Result<Json<Note>, String> {
        create(note).map(Json)
    }
}

#[tool_handler(router = TOOLS.wait())]
impl ServerHandler for Notes {}

pub(crate) async fn app(tools: usize, database: Option<&str>) -> Result<axum::Router, BoxError> {
    TOOLS.get_or_init(|| {
        let mut router = Notes::tool_router();
        for n in 1..tools {
            let mut filler = router.map["create_note"].clone();
            filler.attr.name = format!("filler_{n}").into();
            router.add_route(filler);
        }
        router
    });
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true);
    let service = StreamableHttpService::new(
        || Ok(Notes),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    let app = axum::Router::new().route_service("/mcp", service);
    Ok(match database {
        Some(url) => app.layer(from_fn_with_state(
            Arc::new(Tokens::open(url).await?),
            check_token,
        )),
        None => app,
    })
}

struct Tokens {
    pool: SqlitePool,
    accounts: HashMap<String, Arc<str>>,
}

impl Tokens {
    async fn open(url: &str) -> Result<Self, BoxError> {
        let options = url
            .parse::<SqliteConnectOptions>()?
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal);
        let pool = SqlitePoolOptions::new()
            .test_before_acquire(false)
            .connect_with(options)
            .await?;
        sqlx::query("CREATE TABLE tokens (digest BLOB PRIMARY KEY, user_id TEXT, scopes TEXT)")
            .execute(&pool)
            .await?;
        sqlx::query("INSERT INTO tokens VALUES ($1, '1', 'notes:write')")
            .bind(&Sha256::digest(TOKEN)[..])
            .execute(&pool)
            .await?;
        Ok(Self {
            pool,
            accounts: HashMap::from([("1".to_owned(), "user".into())]),
        })
    }
}

async fn check_token(
    State(tokens): State<Arc<Tokens>>,
    mut request: Request,
    next: Next,
) -> Result<Response, StatusCode> {
    let token = request
        .headers()
        .get(header::AUTHORIZATION)
        .and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    let digest = Sha256::digest(token.ok_or(StatusCode::UNAUTHORIZED)?);
    let found = sqlx::query_as("SELECT user_id, scopes FROM tokens WHERE digest = $1")
        .bind(&digest[..])
        .fetch_optional(&tokens.pool)
        .await;
    let (user, _scopes): (String, String) = found
        .map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?
        .ok_or(StatusCode::UNAUTHORIZED)?;
    request.extensions_mut().insert(Arc::clone(
        tokens.accounts.get(&user).ok_or(StatusCode::UNAUTHORIZED)?,
    ));
    Ok(next.run(request).await)
}
