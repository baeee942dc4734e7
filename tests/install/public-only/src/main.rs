//! The smallest app: one public tool, and so no database and no TLS client.

use suprnova_agents::routing::get;
use suprnova_agents::{AgentsConfig, Router, tool, tool_input};

#[tool_input]
struct Greeting {
    /// Whom to greet.
    name: String,
}

#[tool(name = "greet", description = "Greet someone.", callers = [public], input = Greeting)]
async fn greet(greeting: Greeting) -> String {
    format!("Hello, {}!", greeting.name)
}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let app = Router::new()
        .route("/greet", get(greet))
        .agents(AgentsConfig::new())
        .finish();
    axum::serve(tokio::net::TcpListener::bind("127.0.0.1:3000").await?, app).await
}
