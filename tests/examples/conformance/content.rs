//! One tool for each kind of content that a result can hold.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use suprnova_agents::routing::get;
use suprnova_agents::{Router, ToolResult, tool};

const PIXEL: &[u8] = include_bytes!("pixel.png");
const SILENCE: &[u8] = include_bytes!("silence.wav");

pub(crate) fn routes() -> Router {
    Router::new()
        .route("/text", get(text))
        .route("/error", get(error))
        .route("/image", get(image))
        .route("/audio", get(audio))
        .route("/resource", get(resource))
        .route("/mixed", get(mixed))
        .route("/logging", get(logging))
}

#[tool(name = "test_simple_text", description = "Answer with text.", callers = [public])]
async fn text() -> &'static str {
    "Plain text."
}

#[tool(name = "test_error_handling", description = "Always fail.", callers = [public])]
async fn error() -> impl IntoResponse {
    (StatusCode::CONFLICT, "This tool always fails.")
}

#[tool(name = "test_image_content", description = "Answer with an image.", callers = [public])]
async fn image() -> impl IntoResponse {
    ([(CONTENT_TYPE, "image/png")], PIXEL)
}

#[tool(name = "test_audio_content", description = "Answer with a sound.", callers = [public])]
async fn audio() -> impl IntoResponse {
    ([(CONTENT_TYPE, "audio/wav")], SILENCE)
}

#[tool(name = "test_embedded_resource", description = "Answer with a document.", callers = [public])]
async fn resource() -> ToolResult {
    ToolResult::new().text_resource("test://document", "text/plain", "A document.")
}

#[tool(
    name = "test_multiple_content_types",
    description = "Answer with text, an image and a document.",
    callers = [public]
)]
async fn mixed() -> ToolResult {
    ToolResult::new()
        .text("A pixel and its size.")
        .image("image/png", PIXEL)
        .text_resource("test://size", "application/json", r#"{"width":1}"#)
}

#[tool(name = "test_logging_tool", description = "Print a line, then answer.", callers = [public])]
async fn logging() -> &'static str {
    println!("A handler printed this line.");
    "Printed."
}
