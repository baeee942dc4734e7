//! The list of notes, and the requests that change it.

use gloo_net::http::{Method, RequestBuilder};
use leptos::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use suprnova_webmcp::{FORM_TOOL_HEADER, tool_output};

/// A note.
#[tool_output]
#[derive(Clone, Deserialize, PartialEq, Eq, Hash)]
pub(super) struct Note {
    /// The id that other tools take.
    pub(super) id: i64,
    /// The title.
    pub(super) title: String,
    /// The text.
    pub(super) body: String,
    /// The labels.
    pub(super) tags: Vec<String>,
}

#[derive(Clone, Deserialize, PartialEq, Eq, Hash)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredNote {
    #[serde(flatten)]
    pub(super) note: Note,
    pub(super) agent_mark: Option<String>,
}

#[derive(Clone, Deserialize)]
pub(super) struct List {
    pub(super) q: String,
    pub(super) notes: Vec<StoredNote>,
    pub(super) older: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    Person,
    Agent,
}

#[derive(Clone, Copy)]
pub(super) struct Store {
    base: StoredValue<String>,
    pub(super) list: RwSignal<List>,
}

impl Store {
    pub(super) fn new(base: String, list: List) -> Self {
        Self {
            base: StoredValue::new(base),
            list: RwSignal::new(list),
        }
    }

    pub(super) async fn reload(self) {
        let address = location().href().unwrap_or_default();
        let request = RequestBuilder::new(&address).header("accept", "application/json");
        match async { request.send().await?.json().await }.await {
            Ok(list) => self.list.set(list),
            Err(error) => leptos::logging::warn!("could not reload the notes: {error}"),
        }
        // The screen is up to date when this returns.
        leptos::task::tick().await;
    }

    /// Sends a write and reloads the list. The error is a message to show.
    pub(super) async fn write(
        self,
        method: Method,
        route: &str,
        body: Value,
        author: Author,
    ) -> Result<(), String> {
        let mut request = RequestBuilder::new(&(self.base.get_value() + route)).method(method);
        if author == Author::Agent {
            request = request.header(FORM_TOOL_HEADER, "1");
        }
        let answer = async { request.json(&body)?.send().await }.await;
        let answer = answer.map_err(|_| "The server cannot be reached. Try again.")?;
        if !answer.ok() {
            let refusal: Value = answer.json().await.unwrap_or_default();
            let message = refusal["message"].as_str();
            return Err(message.unwrap_or("That did not work. Try again.").into());
        }
        self.reload().await;
        Ok(())
    }
}
