//! What each kind of HTTP answer means to an agent.

use serde_json::{Value, json};
use suprnova_webmcp_schema::wire::TOOL_RESULT_TYPE;
use suprnova_webmcp_schema::{Answer, FieldErrors, Outcome};

const JSON: &str = "application/json";

fn answer<'a>(
    status: u16,
    content_type: &'a str,
    body: &'a (impl AsRef<[u8]> + ?Sized),
) -> Answer<'a> {
    Answer {
        status,
        content_type: Some(content_type).filter(|header| !header.is_empty()),
        redirect: None,
        retry_after: None,
        body: body.as_ref(),
    }
}

fn error(answer: Answer<'_>) -> String {
    match answer.outcome::<Value>() {
        Outcome::Error(text) => text,
        success => panic!("{success:?}"),
    }
}

#[test]
fn a_success_follows_its_content_type() {
    let text = |text: &'static str| Outcome::Text(text.into());
    let cases: [(&str, &[u8], Outcome); 12] = [
        (JSON, b"[1]", Outcome::Json("[1]")),
        (
            "Application/Ld+JSON ; charset=utf-8",
            b"\xef\xbb\xbf{}",
            Outcome::Json("{}"),
        ),
        (TOOL_RESULT_TYPE, b"{}", Outcome::Result("{}")),
        (JSON, b"", text("Done.")),
        ("text/html", b"<p>", text("<p>")),
        ("", b"{}", text("{}")),
        (
            "text/plain; charset=latin1",
            b"caf\xe9",
            text("caf\u{fffd}"),
        ),
        (
            "image/png; a=b",
            b"\x89",
            Outcome::Image { mime: "image/png" },
        ),
        ("image/svg+xml", b"<svg/>", text("<svg/>")),
        ("audio/wav", b"RIFF", Outcome::Audio { mime: "audio/wav" }),
        (
            "font/woff",
            b"\xff\xff",
            text("Done. The answer is 2 bytes of font/woff, which cannot be shown as text."),
        ),
        (
            "",
            b"\xff\xff",
            text("Done. The answer is 2 bytes of data, which cannot be shown as text."),
        ),
    ];
    for (content_type, body, expected) in cases {
        assert_eq!(answer(201, content_type, body).outcome::<Value>(), expected);
    }
}

#[test]
fn a_redirect_is_a_success_only_from_the_handler() {
    for status in [204, 303] {
        let redirected = Answer {
            redirect: Some("/notes/1"),
            ..answer(status, "", "")
        };
        assert_eq!(
            redirected.outcome::<Value>(),
            Outcome::Text("Done. The app redirected to /notes/1".into())
        );
    }
    for status in [0, 303] {
        assert!(error(answer(status, "", "")).contains("redirected before it reached the tool"));
    }
}

#[test]
fn a_server_error_never_shows_its_body() {
    for content_type in [JSON, "text/plain", TOOL_RESULT_TYPE] {
        let text = error(answer(500, content_type, r#"{"message": "password"}"#));
        assert_eq!(text, "The server failed (HTTP 500).");
    }
}

#[test]
fn invalid_input_names_each_field() {
    let mut errors = FieldErrors::new();
    errors.push("", "Whole.");
    errors.push("tags[0]", "One.");
    errors.push("tags[0]", "Two.");
    let text = error(answer(422, JSON, &json!(errors).to_string()));
    assert_eq!(
        text,
        "The input is invalid (HTTP 422).\n$: Whole.\ntags[0]: One.\ntags[0]: Two."
    );

    let text = error(answer(422, JSON, r#"{"errors": {"title": "Taken."}}"#));
    assert_eq!(text, "The input is invalid (HTTP 422).\ntitle: Taken.");
}

#[test]
fn another_refusal_shows_its_words_but_no_page() {
    let cases = [
        (
            401,
            JSON,
            r#"{"message": "Sign in."}"#,
            "The call needs a sign-in (HTTP 401). Sign in.",
        ),
        (
            403,
            "text/plain",
            "Not yours.\n",
            "The call is not allowed (HTTP 403). Not yours.",
        ),
        (404, "text/html", "<html>", "Nothing was found (HTTP 404)."),
        (
            409,
            JSON,
            r#"{"error":"stale"}"#,
            r#"The call was refused (HTTP 409). {"error":"stale"}"#,
        ),
        (
            400,
            JSON,
            r#"{"errors":["a"]}"#,
            r#"The call was refused (HTTP 400). {"errors":["a"]}"#,
        ),
        (
            400,
            JSON,
            "Bad id.",
            "The call was refused (HTTP 400). Bad id.",
        ),
        (413, "", "", "The input is too large (HTTP 413)."),
    ];
    for (status, content_type, body, expected) in cases {
        assert_eq!(error(answer(status, content_type, body)), expected);
    }
    assert!(error(answer(400, "text/plain", &"é".repeat(100_000))).len() < 2200);
}

#[test]
fn a_wait_is_passed_on() {
    let waiting = |status, wait| {
        error(Answer {
            retry_after: Some(wait),
            ..answer(status, "", "")
        })
    };
    assert_eq!(
        waiting(429, "30"),
        "There were too many calls (HTTP 429). Try again after 30 s."
    );
    let date = "Fri, 31 Dec 1999 23:59:59 GMT";
    assert_eq!(
        waiting(503, date),
        format!("The service is unavailable (HTTP 503). Try again after {date}.")
    );
}
