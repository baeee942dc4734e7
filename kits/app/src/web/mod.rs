//! What all kits share: the pages as data, and the way a browser is answered.

mod answers;
mod assets;
mod flash;
mod kit;
mod outage;
mod page;
mod security;
mod submitted;
mod view;

pub(crate) use answers::answer_people;
pub(crate) use assets::assets;
pub(crate) use flash::Flash;
pub use kit::Frontend;
pub(crate) use kit::Kit;
pub(crate) use outage::report_outages;
pub(crate) use page::{CredentialsPage, HelpPage, MessagePage, NotesPage, Page, Shell};
pub(crate) use security::{add_headers, security_headers};
pub(crate) use submitted::Submitted;
pub(crate) use view::{View, with_query};
