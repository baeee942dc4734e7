use askama::Template;
use axum::Extension;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::frame::Frame;
use crate::refusal::Refusal;

/// A page that says why the person cannot go on, and what to do. [`Frame::serve`] renders it.
#[derive(Clone)]
pub(crate) struct Notice {
    pub(crate) status: StatusCode,
    pub(crate) title: &'static str,
    pub(crate) advice: String,
    /// For whoever develops the client.
    pub(crate) detail: Option<String>,
    /// A label and an address.
    pub(crate) link: Option<(&'static str, String)>,
    pub(crate) retry_after: Option<u64>,
}

#[derive(Template)]
#[template(path = "consent/notice.html")]
struct NoticePage<'a> {
    frame: &'a Frame,
    notice: &'a Notice,
}

impl Notice {
    pub(crate) fn new(status: StatusCode, title: &'static str, advice: impl Into<String>) -> Self {
        Self {
            status,
            title,
            advice: advice.into(),
            detail: None,
            link: None,
            retry_after: None,
        }
    }

    /// A link and not a redirect: a sign-in page may send a signed-in user straight back.
    pub(crate) fn sign_in_again(url: String) -> Self {
        let advice = "Before you let anything act as you, confirm that it is you.";
        Self {
            link: Some(("Sign in again", url)),
            ..Self::new(StatusCode::FORBIDDEN, "Sign in again", advice)
        }
    }

    pub(super) fn show(&self, frame: &Frame) -> Response {
        let retry_after = self.retry_after.map(|s| [(header::RETRY_AFTER, s)]);
        let page = frame.render(NoticePage {
            frame,
            notice: self,
        });
        (self.status, retry_after, page).into_response()
    }
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        Self {
            retry_after: refusal.retry_after(),
            ..Self::new(refusal.status(), "That did not work", refusal.message())
        }
    }
}

impl IntoResponse for Notice {
    fn into_response(self) -> Response {
        (self.status, Extension(self)).into_response()
    }
}
