#![deny(deprecated)]

use suprnova_agents::tool;

#[tool(name = "search_archived_project_records", description = "Search.", callers = [user])]
async fn long_name() {}

#[tool(
    name = "long_description",
    callers = [user],
    description = "Search the records. Search the records. Search the records. Search the records. \
        Search the records. Search the records. Search the records. Search the records. \
        Search the records. Search the records. Search the records. Search the records. \
        Search the records. Search the records. Search the records. Search the records. \
        Search the records. Search the records. Search the records. Search the records. \
        Search the records. Search the records. Search the records. Search the records. \
        Search the records. Search the records. Search the records. Search the records. ",
)]
async fn long_description() {}

#[deprecated(note = "still reported")]
fn old() {}

#[tool(name = "search_archived_project_records_too", description = "Search.", callers = [user], budget = ignore)]
async fn long_on_purpose() {
    old();
}

fn main() {}
