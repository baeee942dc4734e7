//! A route's answer as a `tools/call` result.

use serde_json::value::RawValue;
use serde_json::{Value, json};
use suprnova_webmcp_schema::Outcome;

use crate::dispatch::RouteAnswer;
use crate::mcp::Server;
use crate::mcp::message::{Reply, ResultWriter, Revision};
use crate::tool::ToolResult;

impl Server {
    /// The reply and its outcome's label, or the text of an error result.
    pub(super) fn success(
        &self,
        id: &str,
        answer: &RouteAnswer,
        revision: Revision,
    ) -> Result<(Reply, &'static str), String> {
        let rich = match answer.outcome() {
            Outcome::Json(json) => return Ok((self.json_result(id, json, revision)?, "ok")),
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
    pub(super) fn error_result(&self, id: &str, message: &str, revision: Revision) -> Reply {
        self.end_result(
            self.text_block(id, message, 16).raw(r#","isError":true"#),
            revision,
        )
    }

    /// Splices the route's own bytes in, once they are known to be one JSON value.
    fn json_result(&self, id: &str, json: &str, revision: Revision) -> Result<Reply, String> {
        let json = serde_json::from_str::<&RawValue>(json)
            .map_err(|_| not_json())?
            .get();
        if !revision.structures(json.starts_with('{')) {
            return Ok(self.end_result(self.text_block(id, json, 0), revision));
        }
        let mut result = self
            .text_block(id, json, json.len() + 32)
            .raw(r#","structuredContent":"#);
        // Events and stdio need one line. In JSON a raw line break can only be white space.
        if memchr::memchr2(b'\n', b'\r', json.as_bytes()).is_some() {
            result = json.split(['\n', '\r']).fold(result, ResultWriter::raw);
        } else {
            result = result.raw(json);
        }
        Ok(self.end_result(result, revision))
    }

    fn text_block(&self, id: &str, text: &str, more_room: usize) -> ResultWriter {
        let escaped = text.len() + text.len() / 4;
        let result = self.begin_result(id, 64 + escaped + more_room);
        result
            .raw(r#""content":[{"type":"text","text":"#)
            .string(text)
            .raw("}]")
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
