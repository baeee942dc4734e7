//! The smallest useful front end: one validated tool. Its size is the bench's `typed_wasm_gzip_bytes`.

use suprnova_webmcp::{PageTool, ToolHandle, ToolResult, tool_input};

/// An item to add to the visible todo list.
#[tool_input]
struct AddTodo {
    /// What to do.
    #[validate(length(min = 1, max = 200))]
    title: String,
}

fn main() {
    let tool = PageTool::<AddTodo>::new("add_todo", "Add an item to the visible todo list.")
        .register(|input: AddTodo| async move { Ok(ToolResult::json(&input.title)?) });
    // A browser without WebMCP gets the same page, with no tool.
    let _ = tool.map(ToolHandle::forget);
}
