//! The result of a call, in the form that the browser hands to the agent.

use suprnova_webmcp_schema::{Answer, FieldErrors, Outcome};

use crate::js::Js;

/// A result, or the text of an error. The browser hides what a tool throws, so both are returned.
pub(crate) type Reply = Result<Js, String>;

pub(crate) const CANCELLED: &str = "The call was cancelled.";

fn with_block(block: &Js) -> Js {
    Js::record(&[("content", &Js::list(&[block]))])
}

pub(crate) fn text(text: &Js) -> Js {
    with_block(&Js::record(&[("type", &"text".into()), ("text", text)]))
}

pub(crate) fn say(words: &str) -> Js {
    text(&words.into())
}

pub(crate) fn json(value: &Js) -> Js {
    Js::record(&[("content", &Js::list(&[])), ("structuredContent", value)])
}

pub(crate) fn into_result(reply: Reply) -> Js {
    reply.unwrap_or_else(|message| {
        let result = say(&message);
        result.set("isError", &true.into());
        result
    })
}

#[inline(never)]
pub(crate) fn invalid(errors: FieldErrors) -> String {
    errors.to_string()
}

/// What an HTTP answer means to the agent.
pub(crate) fn from_answer(answer: &Answer<'_>) -> Reply {
    let media = |kind: &str, mime: &str| {
        let mut bytes = String::new();
        answer
            .body
            .iter()
            .for_each(|byte| bytes.push(char::from(*byte)));
        let data = Js::global("globalThis").call_with("btoa", &bytes);
        with_block(&Js::record(&[
            ("type", &kind.into()),
            ("data", &data),
            ("mimeType", &mime.into()),
        ]))
    };
    Ok(match answer.outcome::<Js>() {
        // Mislabelled text is still a success, and an agent would repeat a call that it saw fail.
        Outcome::Json(body) => {
            Js::parse_exactly(body).map_or_else(|| say(body), |value| json(&value))
        }
        Outcome::Result(body) => Js::parse_exactly(body)
            .filter(Js::is_record)
            .unwrap_or_else(|| say(body)),
        Outcome::Text(words) => say(&words),
        Outcome::Image { mime } => media("image", mime),
        Outcome::Audio { mime } => media("audio", mime),
        Outcome::Error(message) => return Err(message),
    })
}
