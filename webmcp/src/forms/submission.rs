//! What a submission by Inertia or htmx means to the agent.

use suprnova_webmcp_schema::wire::FORM_TOOL_HEADER;

use crate::js::Js;
use crate::reply::{self, Reply};

pub(crate) const BUSY: &str = "The form is still being submitted, so nothing was sent.";

/// The headers which show that an agent made a submission.
pub(crate) fn marker() -> Js {
    Js::record().with(FORM_TOOL_HEADER, "1")
}

/// Reads a `Submission`, as `pkg/src/core.ts` declares it.
pub(crate) fn outcome(submission: Js) -> Reply {
    let (failure, url) = (submission.get("failure"), submission.get("url"));
    if failure.matches("unsent") {
        Err("The page or the user stopped the submission, so nothing was sent.".into())
    } else if failure.is_truthy() {
        Err("The server did not answer, so the form may or may not have been submitted.".into())
    } else if submission.is("status") {
        let body = Js::new("TextEncoder", ()).call("encode", (submission.get("body"),));
        reply::from_http(&submission, url, &body)
    } else {
        let place = if url.is_truthy() {
            Js::from(" The page is now at ").plus(url)
        } else {
            "".into()
        };
        Ok(reply::text(Js::from("The form was submitted.").plus(place)))
    }
}
