//! The tool that every server offers: it checks a title's length and echoes the note.

use suprnova_agents::{tool_input, tool_output};

#[tool_input]
pub(crate) struct NewNote {
    /// The note's title.
    #[validate(length(min = 1, max = 200))]
    title: String,
    /// The note's text.
    body: String,
}

#[tool_output]
pub(crate) struct Note {
    id: u64,
    title: String,
    body: String,
}

impl From<NewNote> for Note {
    fn from(NewNote { title, body }: NewNote) -> Self {
        Self { id: 1, title, body }
    }
}
