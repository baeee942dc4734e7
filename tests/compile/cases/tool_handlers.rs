use axum::Json;
use axum::http::HeaderMap;
use suprnova_agents::{tool, tool_input};

#[tool_input]
struct CreatePost {
    title: String,
}

#[tool(name = "not_async", description = "Create.", callers = [user])]
fn not_async() {}

#[tool(name = "generic", description = "Create.", callers = [user])]
async fn generic<T>() {}

#[tool(name = "not_a_function", description = "Create.", callers = [user])]
struct NotAFunction;

#[tool(name = "input_not_taken", description = "Create.", callers = [user], input = CreatePost)]
async fn input_not_taken() {}

#[tool(name = "input_not_last", description = "Create.", callers = [user], input = CreatePost)]
async fn input_not_last(_form: CreatePost, _headers: HeaderMap) {}

#[tool(name = "unchecked_json", description = "Create.", callers = [user])]
async fn unchecked_json(Json(_form): Json<Unmarked>) {}

struct Unmarked;

#[tool_input]
enum RootUnion {
    One,
}

fn main() {}
