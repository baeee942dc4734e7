//! What the new-note form and the editor share.

use leptos::prelude::*;
use serde_json::{Value, json};

#[derive(Clone, Copy, Default)]
pub(super) struct Draft {
    pub(super) title: RwSignal<String>,
    pub(super) body: RwSignal<String>,
    pub(super) error: RwSignal<Option<String>>,
}

impl Draft {
    pub(super) fn fill(self, title: String, body: String) {
        self.title.set(title);
        self.body.set(body);
    }

    pub(super) fn json(self) -> Value {
        json!({ "title": self.title.get_untracked(), "body": self.body.get_untracked() })
    }
}

#[component]
pub(super) fn Fields(draft: Draft) -> impl IntoView {
    view! {
        <label class="field">"Title" <input name="title" required maxlength="200" bind:value=draft.title /></label>
        <label class="field">"Text" <textarea name="body" bind:value=draft.body></textarea></label>
    }
}

#[component]
pub(super) fn Problem(draft: Draft) -> impl IntoView {
    move || {
        let error = draft.error.get()?;
        Some(view! { <p class="error" role="alert">{error}</p> })
    }
}
