//! One note, with its editor.

use gloo_net::http::Method;
use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::json;

use super::fields::{Draft, Fields, Problem};
use super::store::{Author, Store, StoredNote};

#[component]
pub(super) fn NoteCard(store: Store, stored: StoredNote) -> impl IntoView {
    let StoredNote { note, agent_mark } = stored;
    let (id, editing, draft) = (note.id, RwSignal::new(false), Draft::default());
    draft.fill(note.title.clone(), note.body.clone());

    let write = move |method, body| {
        spawn_local(async move {
            let route = format!("/notes/{id}");
            let error = store
                .write(method, &route, body, Author::Person)
                .await
                .err();
            // A note that changed has a new card by now, and these signals are gone.
            editing.try_update(|open| *open &= error.is_some());
            draft.error.try_set(error);
        });
    };
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        write(Method::PATCH, draft.json());
    };
    let remove = move |_| {
        if window().confirm_with_message("Delete this note?") == Ok(true) {
            write(Method::DELETE, json!({}));
        }
    };

    let tags = note.tags.into_iter();
    view! {
        <li class="card note">
            <h2>{note.title}</h2>
            {(!note.body.is_empty()).then(|| view! { <p class="text">{note.body}</p> })}
            <p class="tags">
                {agent_mark.map(|mark| view! { <span class="tag agent">{mark} " by an agent"</span> })}
                {tags.map(|tag| view! { <span class="tag">{tag}</span> }).collect_view()}
            </p>
            <div class="actions">
                <button class="quiet" aria-expanded=move || editing.get().to_string()
                    on:click=move |_| editing.update(|open| *open = !*open)>"Edit"</button>
                <button class="quiet" on:click=remove>"Delete"</button>
            </div>
            <Show when=move || editing.get()>
                <form on:submit=save><Fields draft /><button>"Save changes"</button></form>
            </Show>
            <Problem draft />
        </li>
    }
}
