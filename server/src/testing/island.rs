//! A Live island, and what the page's script sends for it.

use html_escape::decode_html_entities;
use serde_json::{Value, json};

use super::{TestClient, TestRequest, TestResponse};

/// An island as a browser holds it.
#[derive(Clone, Debug)]
pub struct TestIsland {
    /// Its component's route.
    pub url: String,
    /// Its sealed state.
    pub snapshot: String,
    /// The list of the browser tools that it offers.
    pub tools: Value,
    /// Its view, as last rendered.
    pub html: String,
}

impl TestClient {
    /// Opens the page at `path`, and finds the island with this key.
    ///
    /// # Panics
    ///
    /// If the page fails, or has no such island.
    pub async fn island(&self, path: &str, key: &str) -> TestIsland {
        let page = self.get(path).send().await;
        let html = page.assert_ok().text();
        TestIsland::find(&html, key)
            .unwrap_or_else(|| panic!("{path} has no island {key:?}:\n\n{html}"))
    }
}

impl TestIsland {
    fn find(page: &str, key: &str) -> Option<Self> {
        let (_, island) = page.split_once(&format!(r#"<div live:key="{key}""#))?;
        let (tag, rest) = island.split_once('>')?;
        let attribute = |name: &str| {
            let (_, rest) = tag.split_once(&format!(r#"live:{name}=""#))?;
            Some(decode_html_entities(rest.split_once('"')?.0).into_owned())
        };
        Some(Self {
            url: attribute("url")?,
            snapshot: attribute("snapshot")?,
            tools: serde_json::from_str(&attribute("tools")?).ok()?,
            html: rest
                .split_once(r#"</div><script type="module""#)?
                .0
                .to_owned(),
        })
    }

    /// The names of its browser tools.
    pub fn tool_names(&self) -> Vec<&str> {
        let tools = self.tools.as_array().into_iter().flatten();
        tools.filter_map(|tool| tool["name"].as_str()).collect()
    }

    /// A click or a form that runs `action`, with URL-encoded arguments such as `amount=2`.
    pub fn click(&self, client: &TestClient, action: &str, fields: &str) -> TestRequest {
        let body = json!({ "snapshot": self.snapshot, "fields": fields });
        client
            .with_csrf_token(client.post(&format!("{}/{action}", self.url)))
            .json(&body)
    }

    /// A call of one of its tools, named without the key.
    #[track_caller]
    pub fn call(&self, client: &TestClient, tool: &str, arguments: Value) -> TestRequest {
        client.tool(
            tool,
            json!({ "snapshot": self.snapshot, "arguments": arguments }),
        )
    }

    /// The request that renders it again.
    pub fn refresh(&self, client: &TestClient) -> TestRequest {
        client
            .with_csrf_token(client.post(&self.url))
            .json(&json!({ "snapshot": self.snapshot }))
    }

    /// Takes the new snapshot and HTML from an answer. Gives `{snapshot, html, redirect, result}`,
    /// where `result` is what a tool's agent reads.
    ///
    /// # Panics
    ///
    /// If the answer is a refusal.
    #[track_caller]
    pub fn patch(&mut self, answer: TestResponse) -> Value {
        let mut patch = answer.output();
        for (key, kept) in [("snapshot", &mut self.snapshot), ("html", &mut self.html)] {
            if let Some(text) = patch[key].as_str() {
                text.clone_into(kept);
            }
        }
        let result = patch["result"]
            .as_str()
            .and_then(|text| serde_json::from_str(text).ok());
        patch["result"] = result.unwrap_or_default();
        patch
    }
}
