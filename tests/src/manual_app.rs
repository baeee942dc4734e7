//! The app that the manual's examples take for granted.
#![allow(missing_docs)]

use std::convert::Infallible;

use axum::Json;
use axum_login::{AuthManagerLayerBuilder, AuthUser, AuthnBackend};
use serde_json::{Value, json};
use suprnova_agents::{
    AgentsConfig, App, AxumLogin, Router, routing::post, tool, tool_input, tool_scopes,
};
use tower_sessions::{MemoryStore, SessionManagerLayer};

#[derive(Clone, Debug)]
pub struct User {
    pub id: i64,
    pub name: String,
}

impl AuthUser for User {
    type Id = i64;

    fn id(&self) -> i64 {
        self.id
    }

    fn session_auth_hash(&self) -> &[u8] {
        b"hash"
    }
}

/// Knows the users 0 to 9.
#[derive(Clone)]
pub struct Backend;

impl AuthnBackend for Backend {
    type User = User;
    type Credentials = i64;
    type Error = Infallible;

    async fn authenticate(&self, id: i64) -> Result<Option<User>, Infallible> {
        self.get_user(&id).await
    }

    async fn get_user(&self, &id: &i64) -> Result<Option<User>, Infallible> {
        Ok((id < 10).then(|| User {
            id,
            name: format!("user {id}"),
        }))
    }
}

tool_scopes! {
    mod scope {
        POSTS_WRITE = "posts:write" => "Create and edit your posts";
    }
}

/// A post to write.
#[tool_input]
struct WritePost {
    /// The title.
    title: String,
}

#[tool(name = "write_post", description = "Write a post.", callers = [user, agent], scopes = [scope::POSTS_WRITE])]
async fn write(form: WritePost) -> Json<Value> {
    // Over stdio, this must not reach the client.
    println!("writing a post");
    Json(json!({ "title": form.title }))
}

pub fn routes() -> Router {
    Router::new().route("/posts", post(write))
}

pub fn serve(routes: Router) -> App {
    routes
        .agents(
            AgentsConfig::new()
                .host(AxumLogin::new(Backend))
                .max_body_bytes(1000),
        )
        .layer(
            AuthManagerLayerBuilder::new(Backend, SessionManagerLayer::new(MemoryStore::default()))
                .build(),
        )
        .finish()
}

pub fn app() -> App {
    serve(routes())
}
