//! Pages drawn on the server, for the kits that have no client-side router.

use askama::Template;
use axum::response::{Html, IntoResponse, Response};

use crate::error::Result;
use crate::web::{CredentialsPage, HelpPage, MessagePage, NotesPage, Page, Shell, View};

#[derive(Template)]
#[template(path = "plain/layout.html")]
struct Layout<'a> {
    shell: &'a Shell,
    head: &'a str,
    body: &'a str,
}

#[derive(Template)]
enum Body<'a> {
    #[template(path = "plain/help.html")]
    Help {
        shell: &'a Shell,
        page: &'a HelpPage,
    },
    #[template(path = "plain/credentials.html")]
    Credentials {
        shell: &'a Shell,
        page: &'a CredentialsPage,
    },
    #[template(path = "plain/account.html")]
    Account { shell: &'a Shell },
    #[template(path = "plain/message.html")]
    Message {
        shell: &'a Shell,
        page: &'a MessagePage,
    },
}

/// Draws `page`. Kits differ in the notes page, whose body `notes` draws.
pub(super) async fn render(
    view: &View,
    page: Page,
    head: &str,
    notes: impl FnOnce(&Shell, &NotesPage) -> askama::Result<String>,
) -> Result<Response> {
    let shell = &view.shell(page.title()).await?;
    let body = match &page {
        Page::Help(page) => Body::Help { shell, page }.render(),
        Page::Credentials(page) => Body::Credentials { shell, page }.render(),
        Page::Notes(page) => notes(shell, page),
        Page::Account {} => Body::Account { shell }.render(),
        Page::Message(page) => Body::Message { shell, page }.render(),
    }?;
    document(shell, head, &body)
}

/// `head` and `body` are HTML.
pub(super) fn document(shell: &Shell, head: &str, body: &str) -> Result<Response> {
    Ok(Html(Layout { shell, head, body }.render()?).into_response())
}
