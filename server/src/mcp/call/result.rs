//! A route's answer as a `tools/call` result.

use axum::body::Bytes;
use serde_json::{Value, json};
use suprnova_webmcp_schema::Outcome;

use crate::dispatch::RouteAnswer;
use crate::mcp::Server;
use crate::mcp::message::{Line, Raw, Reply, Revision};
use crate::tool::{Tool, ToolResult};

impl Server {
    /// The reply and its outcome's label, or the text of an error result.
    pub(super) fn success(
        &self,
        id: &str,
        tool: &Tool,
        answer: &RouteAnswer,
        revision: Revision,
    ) -> Result<(Reply, &'static str), String> {
        let outcome = answer.outcome();
        if promises_data(tool, revision) && lacks_data(tool, &outcome) {
            tracing::warn!(
                "`{}` declares an `output`, but answered no such JSON. Answer it, or remove that key.",
                tool.name()
            );
            return Err("The tool ran and its work is done, so do not repeat it. It failed to return its data.".into());
        }
        let rich = match outcome {
            Outcome::Json(json) => {
                return Ok((self.json_result(id, &answer.body, json, revision)?, "ok"));
            }
            Outcome::Text(text) => {
                return Ok((
                    self.end_result(self.text_block(id, &text, 0), revision),
                    "ok",
                ));
            }
            Outcome::Error(message) => return Err(message),
            Outcome::Image { mime } => ToolResult::new().image(mime, &answer.body),
            Outcome::Audio { mime } => ToolResult::new().audio(mime, &answer.body),
            Outcome::Result(json) => serde_json::from_str(json).map_err(|_| not_json())?,
        };
        let outcome = if rich.is_error { "tool_error" } else { "ok" };
        Ok((
            self.result(id, json!(for_revision(rich, revision)), revision),
            outcome,
        ))
    }

    /// Text alone, because clients check even an error's `structuredContent` against the output schema.
    #[cold]
    pub(super) fn error_result(&self, id: &str, message: &str, revision: Revision) -> Reply {
        let mut result = self.text_block(id, message, 16);
        result.push(r#","isError":true"#);
        self.end_result(result, revision)
    }

    /// Splices the route's own bytes in, once they are known to be one JSON value.
    fn json_result(
        &self,
        id: &str,
        body: &Bytes,
        json: &str,
        revision: Revision,
    ) -> Result<Reply, String> {
        let json = Raw::check(json).ok_or_else(not_json)?.get();
        if !revision.structures(json.starts_with('{')) {
            return Ok(self.end_result(self.text_block(id, json, 0), revision));
        }
        let mut result = self.text_block(id, json, Line::room_to_share(json.len()) + 24);
        result.push(r#","structuredContent":"#);
        // Events and stdio need one line. In JSON a raw line break can only be white space.
        if memchr::memchr2(b'\n', b'\r', json.as_bytes()).is_some() {
            json.split(['\n', '\r']).fold(&mut result, Line::push);
        } else {
            result.push_shared(body, json.as_bytes());
        }
        Ok(self.end_result(result, revision))
    }

    fn text_block(&self, id: &str, text: &str, more_room: usize) -> Line {
        let mut result = self.begin_result(id, 40 + Line::room_to_escape(text) + more_room);
        result
            .push(r#""content":[{"type":"text","text":"#)
            .push_string(text)
            .push("}]");
        result
    }
}

/// Clients throw on a success without the data that the list promised, and an agent may then repeat a write.
fn promises_data(tool: &Tool, revision: Revision) -> bool {
    tool.output_is_object()
        .is_some_and(|is_object| revision.structures(is_object))
}

fn lacks_data(tool: &Tool, outcome: &Outcome<'_>) -> bool {
    match outcome {
        Outcome::Json(json) => {
            !json.trim_ascii_start().starts_with('{') && tool.output_is_object() == Some(true)
        }
        Outcome::Result(json) => serde_json::from_str::<ToolResult>(json)
            .is_ok_and(|result| !result.is_error && result.structured_content.is_none()),
        Outcome::Error(_) => false,
        Outcome::Text(_) | Outcome::Image { .. } | Outcome::Audio { .. } => true,
    }
}

fn not_json() -> String {
    "The tool ran, but its answer is labelled as JSON and is not.".into()
}

/// Puts into words what an older client could not read.
fn for_revision(mut result: ToolResult, revision: Revision) -> ToolResult {
    if !revision.has_titles_and_links() {
        for block in result
            .content
            .iter_mut()
            .filter(|block| block["type"] == "resource_link")
        {
            let [name, uri] = ["name", "uri"].map(|key| block[key].as_str().unwrap_or_default());
            *block = json!({ "type": "text", "text": format!("{name}: {uri}") });
        }
    }
    let Some(data) = result.structured_content.take() else {
        return result;
    };
    let is_structured = !result.is_error && revision.structures(data.is_object());
    if !is_structured
        || !result
            .content
            .iter()
            .any(|block: &Value| block["type"] == "text")
    {
        result = result.text(data.to_string());
    }
    ToolResult {
        structured_content: is_structured.then_some(data),
        ..result
    }
}
