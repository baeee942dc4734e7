//! The consent pages, as plain forms. They are no components, so that no action can give consent.

use askama::Template;
use axum::response::Response;
use suprnova_agents::async_trait;

use super::{Components, plain};
use crate::error::Result;
use crate::kits::consent::{ConsentPage, ConsentPages};
use crate::web::{Shell, View};

#[derive(Template)]
#[template(path = "live/consent.html")]
struct Body<'a> {
    shell: &'a Shell,
    page: &'a ConsentPage,
}

#[async_trait]
impl ConsentPages for Components {
    async fn draw(view: &View, page: ConsentPage) -> Result<Response> {
        let (shell, page) = (&view.shell(page.title()).await?, &page);
        plain::document(shell, "", &Body { shell, page }.render()?)
    }
}
