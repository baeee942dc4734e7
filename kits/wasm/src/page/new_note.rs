//! The new-note form, which is also a tool.

use gloo_net::http::Method;
use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use suprnova_webmcp::{PageTool, ToolError, ToolResult, tool_input};

use super::fields::{Draft, Fields, Problem};
use super::keep;
use super::store::{Author, Store};

/// What to type into the form.
#[tool_input]
struct WriteNote {
    /// The note's title.
    #[validate(length(min = 1, max = 200))]
    title: String,
    /// The note's text.
    body: String,
}

#[component]
pub(super) fn NewNote(store: Store) -> impl IntoView {
    let draft = Draft::default();
    let saving = RwSignal::new(false);
    let save = move |author| async move {
        saving.set(true);
        let saved = store
            .write(Method::POST, "/notes", draft.json(), author)
            .await;
        if saved.is_ok() {
            draft.fill(String::new(), String::new());
        }
        draft.error.set(saved.clone().err());
        saving.set(false);
        saved
    };

    let description = "Fill in the new-note form that the user sees, and save it.";
    let tool = PageTool::<WriteNote>::new("write_note", description).title("Write a note");
    keep(tool.register(move |input: WriteNote| async move {
        if saving.get_untracked() {
            return Err(ToolError::new("The form is being saved. Try again."));
        }
        draft.fill(input.title, input.body);
        save(Author::Agent).await.map_err(ToolError::new)?;
        Ok(ToolResult::text("The note is saved."))
    }));

    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        spawn_local(async move { drop(save(Author::Person).await) });
    };
    view! {
        <form class="card" aria-label="New note" on:submit=submit>
            <h2>"New note"</h2>
            <Fields draft />
            <Problem draft />
            <button disabled=saving>"Save note"</button>
        </form>
    }
}
