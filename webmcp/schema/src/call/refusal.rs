//! The words for an answer that is no success.

use super::Answer;
use crate::field_errors::SUMMARY;
use crate::text::{append, clip, concat, digits};
use crate::{FieldErrors, Json, View};

const MAX_DETAIL_BYTES: usize = 2048;
const MAX_HEADER_BYTES: usize = 64;

pub(super) fn explain<J: Json>(answer: &Answer<'_>) -> String {
    let reason = match answer.status {
        0 | 300..400 => "The call was redirected before it reached the tool, perhaps to sign in",
        401 => "The call needs a sign-in",
        403 => "The call is not allowed",
        404 => "Nothing was found",
        413 => "The input is too large",
        422 => "The input is invalid",
        429 => "There were too many calls",
        400..500 => "The call was refused",
        503 => "The service is unavailable",
        _ => "The server failed",
    };
    let mut text = match answer.status {
        0 => concat(&[reason, "."]),
        status => concat(&[reason, " (HTTP ", &digits(status.into()), ")."]),
    };
    if let Some(wait) = answer.retry_after {
        let in_seconds = wait.bytes().all(|byte| byte.is_ascii_digit());
        let unit = if in_seconds { " s." } else { "." };
        let wait = clip(wait, MAX_HEADER_BYTES);
        text.push_str(&concat(&[" Try again after ", &wait, unit]));
    }
    // Only a 4xx is addressed to the caller. Any other body may hold the server's secrets.
    if !(400..500).contains(&answer.status) {
        return text;
    }
    let (detail, errors) = read_body::<J>(answer);
    let detail = detail.trim_ascii();
    if !detail.is_empty() && detail != SUMMARY {
        append(&mut text, " ", &clip(detail, MAX_DETAIL_BYTES));
    }
    errors.list_under(&text)
}

/// The message and field errors of `{message, errors}`, or else the body unless it is a page.
fn read_body<J: Json>(answer: &Answer<'_>) -> (String, FieldErrors) {
    let (body, mut errors) = (answer.text().unwrap_or(""), FieldErrors::new());
    let Some(json) = answer.is_json().then(|| J::parse(body)).flatten() else {
        let mime = answer.mime();
        let plain = mime.is_empty() || mime.eq_ignore_ascii_case("text/plain") || answer.is_json();
        return (if plain { body.into() } else { String::new() }, errors);
    };
    let fields = json.member("errors");
    for (path, messages) in fields.iter().flat_map(|fields| fields.members()) {
        match messages.view() {
            View::Array => messages
                .items()
                .for_each(|m| errors.push(&path, words(&*m))),
            _ => errors.push(&path, words(&*messages)),
        }
    }
    let detail = match json.member("message") {
        Some(message) if fields.is_none() || !errors.is_empty() => words(&*message),
        None if !errors.is_empty() => String::new(),
        _ => words(&json),
    };
    (detail, errors)
}

fn words<J: Json>(value: &J) -> String {
    let text = value.view().into_str();
    text.map_or_else(|| value.to_text(), String::from)
}
