//! Each page as data. `frontend/src/types/pages.ts` has the same shapes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::with_query;
use crate::help::Article;
use crate::notes::StoredNote;

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Page {
    Help(HelpPage),
    Credentials(CredentialsPage),
    Notes(NotesPage),
    Account {},
    Message(MessagePage),
}

impl Page {
    pub(crate) fn title(&self) -> &str {
        match self {
            Self::Help(_) => "Help",
            Self::Credentials(page) if page.is_new => "Create an account",
            Self::Credentials(_) => "Sign in",
            Self::Notes(_) => "Your notes",
            Self::Account {} => "Account",
            Self::Message(page) => page.heading,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct HelpPage {
    pub(crate) q: String,
    pub(crate) articles: Vec<Article>,
    pub(crate) mcp_url: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CredentialsPage {
    /// Whether the form makes an account, rather than signs in to one.
    pub(crate) is_new: bool,
    pub(crate) return_to: String,
    /// The sign-up page from the sign-in page, and the reverse.
    pub(crate) other_page: String,
}

impl CredentialsPage {
    pub(crate) fn new(is_new: bool, return_to: String, other_page: &str) -> Self {
        Self {
            is_new,
            other_page: with_query(other_page, &[("return_to", &return_to)]),
            return_to,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct NotesPage {
    pub(crate) q: String,
    pub(crate) notes: Vec<StoredNote>,
    /// The address of the next page.
    pub(crate) older: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct MessagePage {
    pub(crate) heading: &'static str,
    pub(crate) text: String,
}

/// What the layout around every page shows.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Shell {
    pub(crate) app_name: String,
    pub(crate) title: String,
    /// The prefix of every link.
    pub(crate) base: String,
    pub(crate) user: Option<Viewer>,
    pub(crate) notice: Option<String>,
    pub(crate) errors: BTreeMap<String, String>,
    /// The address that a refused form held.
    pub(crate) typed_email: String,
    /// In development, the script of the panel that runs the page's tools.
    #[serde(skip)]
    pub(crate) devtools: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Viewer {
    pub(crate) email: String,
    pub(crate) verified: bool,
}
