//! The result of a call, in the form that the browser hands to the agent.

use js_sys::Uint8Array;
use suprnova_webmcp_schema::{Answer, FieldErrors, Outcome};

use crate::js::Js;

/// A result, or an error or its message. The browser hides what a tool throws, so both are returned.
pub(crate) type Reply = Result<Js, Js>;

#[inline(never)]
fn with_content(content: Js) -> Js {
    Js::record().with("content", content)
}

#[inline(never)]
pub(crate) fn text(text: Js) -> Js {
    with_content(Js::list((Js::record()
        .with("type", "text")
        .with("text", text),)))
}

pub(crate) fn json(value: Js) -> Js {
    with_content(Js::list(())).with("structuredContent", value)
}

#[inline(never)]
fn media(kind: &str, mime: &str, bytes: &[u8]) -> Js {
    let binary: String = bytes.iter().copied().map(char::from).collect();
    let data = Js::window().call("btoa", (binary.as_str(),));
    with_content(Js::list((Js::record()
        .with("type", kind)
        .with("data", data)
        .with("mimeType", mime),)))
}

#[inline(never)]
pub(crate) fn into_result(reply: Reply) -> Js {
    reply.unwrap_or_else(|error| text(error.message()).with("isError", true))
}

#[inline(never)]
pub(crate) fn invalid(errors: FieldErrors) -> Js {
    errors.to_text().as_str().into()
}

pub(crate) fn from_answer(answer: &Answer<'_>) -> Reply {
    let outcome = answer.outcome::<Js>();
    Ok(match &outcome {
        Outcome::Json(body) | Outcome::Result(body) => {
            let body = Js::from(*body);
            let value = body.parsed_exactly();
            match outcome {
                Outcome::Result(_) if value.is_record() => value,
                Outcome::Json(_) if !value.is_undefined() => json(value),
                // Mislabelled text is still a success, and an agent would repeat a call that it saw fail.
                _ => text(body),
            }
        }
        Outcome::Text(words) => text((**words).into()),
        Outcome::Image { mime } => media("image", mime, answer.body),
        Outcome::Audio { mime } => media("audio", mime, answer.body),
        Outcome::Error(message) => return Err(message.as_str().into()),
    })
}

/// What an HTTP answer means to the agent. `head` has the `status`, and the `headers` to `get` from.
#[inline(never)]
pub(crate) fn from_http(head: &Js, redirect: Js, body: &Js) -> Reply {
    let header = |name: &str| head.get("headers").call("get", (name,)).as_string();
    from_answer(&Answer {
        status: head.get("status").as_f64().unwrap_or(0.0) as u16,
        content_type: header("content-type").as_deref(),
        redirect: redirect.as_string().as_deref(),
        retry_after: header("retry-after").as_deref(),
        body: &Uint8Array::new(body).to_vec(),
    })
}
