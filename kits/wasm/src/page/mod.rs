//! The page, and the tools that last as long as it does.

mod card;
mod fields;
mod new_note;
mod store;

use leptos::prelude::*;
use leptos::wasm_bindgen::JsCast;
use suprnova_webmcp::{NoInput, PageTool, ServerTools, WebMcpError, tool_output};

use card::NoteCard;
use new_note::NewNote;
use store::{Note, Store};

/// The notes on the screen.
#[tool_output]
struct VisibleNotes {
    /// The notes, in order.
    items: Vec<Note>,
}

pub(crate) fn mount() {
    let root = document().get_element_by_id("app");
    let root: web_sys::HtmlElement = root.expect("the page has #app").unchecked_into();
    let data = |name| root.dataset().get(name).unwrap_or_default();
    let list = serde_json::from_str(&data("page")).expect("#app holds the first list");
    let base = data("base");
    leptos::mount::mount_to(root, move || {
        view! { <Notes store=Store::new(base, list) /> }
    })
    .forget();
}

#[component]
fn Notes(store: Store) -> impl IntoView {
    keep(
        ServerTools::from_document()
            .and_then(|tools| tools.register_all(move || async move { store.reload().await })),
    );
    let description = "List the notes that the page shows now, in order.";
    keep(
        PageTool::<NoInput>::new("list_visible_notes", description)
            .title("List the visible notes")
            .read_only()
            .untrusted_content()
            .output::<VisibleNotes>()
            .register(move |_| async move {
                let shown = store.list.get_untracked().notes;
                let items = shown.into_iter().map(|stored| stored.note).collect();
                Ok(VisibleNotes { items })
            }),
    );

    let q = store.list.get_untracked().q;
    let empty = match q.as_str() {
        "" => "No notes yet. Write one, or ask an agent to.",
        _ => "No note matches your search.",
    };
    let older = move || {
        let address = store.list.read().older.clone()?;
        Some(view! { <p><a href=address>"Older notes"</a></p> })
    };
    view! {
        <div class="columns">
            <NewNote store />
            <div>
                <form class="search" role="search">
                    <input type="search" name="q" value=q maxlength="200"
                        aria-label="Search your notes" placeholder="Search your notes" />
                    <button class="plain">"Search"</button>
                </form>
                <ul class="cards">
                    <For each=move || store.list.get().notes key=Clone::clone let:stored>
                        <NoteCard store stored />
                    </For>
                </ul>
                <p class="empty">{empty}</p>
                {older}
            </div>
        </div>
    }
}

/// Holds a registration until the current component leaves, which drops it and removes the tool.
fn keep<T: 'static>(registration: Result<T, WebMcpError>) {
    match registration {
        Ok(handle) => drop(StoredValue::new_local(handle)),
        Err(WebMcpError::Unsupported(_)) => {}
        Err(error) => leptos::logging::warn!("{error}"),
    }
}
