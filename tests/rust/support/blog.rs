//! A small app with a tool of each kind, which records every handler that runs.

use std::sync::{Arc, Mutex};

use axum::http::header;
use axum::http::request::Parts;
use axum::response::Html;
use axum::{Extension, Json};
use serde_json::{Value, json};
use suprnova_agents::routing::{get, patch, post};
use suprnova_agents::testing::TestClient;
use suprnova_agents::{
    Account, AgentsConfig, App, CsrfToken, Host, HostError, PageTools, Refusal, Router,
    StaticTokens, ToolCaller, tool, tool_input, tool_output,
};

use super::scope;

pub(crate) const APP_URL: &str = "https://app.example";

#[derive(Clone, Default)]
pub(crate) struct Runs(Arc<Mutex<Vec<String>>>);

impl Runs {
    pub(crate) fn add(&self, what: impl Into<String>) {
        self.0.lock().unwrap().push(what.into());
    }

    pub(crate) fn all(&self) -> Vec<String> {
        self.0.lock().unwrap().clone()
    }

    #[track_caller]
    pub(crate) fn assert_none(&self) {
        assert_eq!(self.all(), [""; 0], "a handler ran");
    }
}

/// Signs in whoever the cookie `user` names. `gone` does not exist, and `down` cannot be looked up.
pub(crate) struct Cookies;

impl Host for Cookies {
    async fn viewer(&self, parts: &mut Parts) -> Result<Option<Account>, HostError> {
        match parts
            .headers
            .get(header::COOKIE)
            .and_then(|cookie| cookie.to_str().ok()?.strip_prefix("user="))
        {
            Some(id) => self.account(id).await,
            None => Ok(None),
        }
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        match id {
            "gone" => Ok(None),
            "down" => Err(HostError::new("the users table is locked")),
            id => Ok(Some(Account::new(id, "epoch"))),
        }
    }

    fn csrf_token(&self, parts: &Parts) -> Option<CsrfToken> {
        Some(CsrfToken::new(
            "_token",
            parts.headers.get("x-issue-token")?.to_str().ok()?,
        ))
    }
}

#[tool_input]
pub(crate) struct SearchPosts {
    /// The text to find.
    q: String,
    /// How many to return.
    #[validate(range(min = 1, max = 50))]
    limit: Option<u32>,
}

#[tool(name = "search_posts", description = "Search <b>posts</b>.</script>", callers = [public], input = SearchPosts, annotations(read_only))]
pub(crate) async fn search(Extension(runs): Extension<Runs>, form: SearchPosts) -> Json<Value> {
    runs.add("search");
    Json(json!({ "q": form.q, "limit": form.limit }))
}

#[tool_input]
pub(crate) struct CreatePost {
    /// The title.
    #[validate(length(min = 1, max = 20))]
    title: String,
    /// Whether it is a draft.
    draft: Option<bool>,
    /// Labels.
    #[serde(default)]
    tags: Vec<String>,
}

#[tool_output]
pub(crate) struct PostView {
    title: String,
    draft: Option<bool>,
    tags: Vec<String>,
    author: Option<String>,
}

#[tool(
    name = "create_post",
    title = "Create a post",
    description = "Create a post.",
    callers = [user, agent],
    scopes = [scope::POSTS_WRITE],
    input = CreatePost,
    output = PostView,
    annotations(destructive = false, open_world = false, idempotent, untrusted_content),
)]
pub(crate) async fn store(
    Extension(runs): Extension<Runs>,
    caller: ToolCaller,
    form: CreatePost,
) -> Json<PostView> {
    runs.add("store");
    Json(PostView {
        title: form.title,
        draft: form.draft,
        tags: form.tags,
        author: caller.user_id(),
    })
}

#[tool_input]
pub(crate) struct PostRef {
    /// The post.
    id: String,
}

#[tool(name = "update_post", description = "Update a post.", callers = [user], scopes = [scope::POSTS_READ, scope::POSTS_WRITE], input = PostRef)]
pub(crate) async fn update(Extension(runs): Extension<Runs>, form: PostRef) -> Json<Value> {
    runs.add(format!("update {}", form.id));
    Json(json!({ "id": form.id }))
}

#[tool(name = "delete_post", description = "Delete a post.", callers = [user], scopes = [scope::POSTS_DELETE], input = PostRef)]
pub(crate) async fn destroy(Extension(runs): Extension<Runs>, form: PostRef) {
    runs.add(format!("destroy {}", form.id));
}

#[tool(name = "sync_posts", description = "Sync posts.", callers = [agent])]
pub(crate) async fn sync(Extension(runs): Extension<Runs>) {
    runs.add("sync");
}

pub(crate) async fn page(tools: PageTools) -> Result<Html<String>, Refusal> {
    tools.element().await.map(Html)
}

pub(crate) async fn export(Extension(runs): Extension<Runs>) {
    runs.add("export");
}

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/", get(page))
        .route("/search", get(search))
        .route(
            "/posts",
            get(page)
                .post(store)
                .with_tools(["create_post", "delete_post"]),
        )
        .route("/posts/{id}", patch(update).delete(destroy))
        .route("/posts/export", patch(export))
        .route("/sync", post(sync))
        .share_tools(["search_posts"])
}

pub(crate) fn writer(id: &str) -> ToolCaller {
    ToolCaller::user(id).scopes([scope::POSTS_READ, scope::POSTS_WRITE, scope::POSTS_DELETE])
}

pub(crate) fn config() -> AgentsConfig {
    let tokens = StaticTokens::new()
        .token("ci", "writer-token", writer("7"))
        .token(
            "reader",
            "reader-token",
            ToolCaller::user("8").scopes([scope::POSTS_READ]),
        );
    AgentsConfig::new()
        .app_url(APP_URL)
        .app_name("Blog")
        .app_env("testing")
        .host(Cookies)
        .resolver(tokens)
}

pub(crate) fn app(routes: Router, config: AgentsConfig) -> (App, Runs) {
    let runs = Runs::default();
    (
        routes
            .agents(config)
            .layer(Extension(runs.clone()))
            .finish(),
        runs,
    )
}

pub(crate) fn serve(routes: Router, config: AgentsConfig) -> (TestClient, Runs) {
    let (app, runs) = app(routes, config);
    (TestClient::new(app), runs)
}

pub(crate) fn blog() -> (TestClient, Runs) {
    serve(routes(), config())
}

pub(crate) fn title() -> Value {
    json!({ "title": "Hello" })
}

pub(crate) fn query() -> Value {
    json!({ "q": "x" })
}

/// Every boot fault, as one text.
pub(crate) fn faults(routes: Router, config: AgentsConfig) -> String {
    routes
        .try_agents(config)
        .err()
        .expect("the boot fails")
        .to_string()
}
