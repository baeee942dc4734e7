//! What a submission by Inertia or htmx means to the agent.

use suprnova_webmcp_schema::wire::{FORM_TOOL_FIELD, FORM_TOOL_HEADER};
use suprnova_webmcp_schema::{Answer, Json};

use crate::js::{Js, concat};
use crate::reply::{self, CANCELLED, Reply};

pub(crate) const BUSY: &str = "The form is still being submitted, so nothing was sent.";

/// How a submission shows that an agent made it: `{headers, field}`.
pub(crate) fn marker() -> Js {
    let headers = Js::record(&[(FORM_TOOL_HEADER, &"1".into())]);
    Js::record(&[("headers", &headers), ("field", &FORM_TOOL_FIELD.into())])
}

/// Reads a `Submission`, as `pkg/src/core.ts` declares it.
pub(crate) fn outcome(submission: &Js) -> Reply {
    match submission.text("failure").as_str() {
        "" => {}
        "cancelled" => return Err(CANCELLED.into()),
        "network" => {
            return Err(
                "The server did not answer, so the form may or may not have been submitted.".into(),
            );
        }
        _ => {
            return Err("The page or the user stopped the submission, so nothing was sent.".into());
        }
    }
    let (url, body) = (submission.get("url").as_string(), submission.get("body"));
    let Some(status) = submission.get("status").as_f64() else {
        let place = url.map_or_else(String::new, |url| concat(&[" The page is now at ", &url]));
        return Ok(reply::say(&concat(&["The form was submitted.", &place])));
    };
    let body = body.as_string().unwrap_or_else(|| body.to_text());
    reply::from_answer(&Answer {
        status: status as u16,
        content_type: Some(&submission.text("contentType")),
        redirect: url.as_deref(),
        retry_after: submission.get("retryAfter").as_string().as_deref(),
        body: body.as_bytes(),
    })
}
