//! The notes page as one component.

use axum::extract::State;
use suprnova_agents::ToolCaller;
use suprnova_agents::live::{LiveComponent, live};

use crate::error::Result;
use crate::notes::owner::ByAgent;
use crate::notes::types::{CreateNote, UpdateNote};
use crate::notes::{Notes, Owner, StoredNote};

const PAGE_SIZE: u16 = 50;

#[derive(Default, LiveComponent)]
#[live(name = "app.notes", view = "live/board.html")]
pub(super) struct Board {
    #[locked]
    base: String,
    q: String,
    before: Option<i64>,
    editing: Option<i64>,
    // Read for each render, so that the snapshot stays small and the list is current.
    #[transient]
    notes: Vec<StoredNote>,
    #[transient]
    older: Option<i64>,
}

#[live]
impl Board {
    #[mount]
    pub(super) fn mount(base: String, q: String) -> Self {
        Self {
            base,
            q,
            ..Self::default()
        }
    }

    #[load]
    async fn load(&mut self, State(store): State<Notes>, caller: ToolCaller) -> Result<()> {
        // One more than a page tells whether there is another.
        let found = store
            .search(&Owner::of(&caller)?, &self.q, self.before, PAGE_SIZE + 1)
            .await?;
        let mut found = found.into_iter();
        self.notes = found.by_ref().take(PAGE_SIZE.into()).collect();
        self.older = found.next().map(|next| next.note.id + 1);
        Ok(())
    }

    #[action]
    fn search(&mut self, #[validate(length(max = 200))] q: String) {
        (self.q, self.before) = (q.replace('\0', ""), None);
    }

    #[action]
    fn turn(&mut self, before: Option<i64>) {
        self.before = before;
    }

    #[action]
    async fn create(
        &mut self,
        State(store): State<Notes>,
        caller: ToolCaller,
        #[extract] ByAgent(by_agent): ByAgent,
        #[validate(length(min = 1, max = 200))] title: String,
        #[validate(length(max = 100_000))] body: String,
    ) -> Result<()> {
        let note = CreateNote {
            title,
            body,
            tags: Vec::new(),
        };
        store.create(&Owner::of(&caller)?, note, by_agent).await?;
        // A search or an older page would hide the new note.
        (self.q, self.before) = (String::new(), None);
        Ok(())
    }

    #[action]
    fn edit(&mut self, id: Option<i64>) {
        self.editing = id;
    }

    #[action]
    async fn save(
        &mut self,
        State(store): State<Notes>,
        caller: ToolCaller,
        id: i64,
        #[validate(length(min = 1, max = 200))] title: String,
        #[validate(length(max = 100_000))] body: String,
    ) -> Result<()> {
        let (title, body) = (Some(title), Some(body));
        store
            .update(&Owner::of(&caller)?, UpdateNote { id, title, body }, false)
            .await?;
        self.editing = None;
        Ok(())
    }

    #[action]
    async fn delete(
        &mut self,
        State(store): State<Notes>,
        caller: ToolCaller,
        id: i64,
    ) -> Result<()> {
        store.delete(&Owner::of(&caller)?, id).await
    }
}
