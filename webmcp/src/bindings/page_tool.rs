//! A front-end tool whose `execute` is JavaScript.

use std::rc::Rc;

use suprnova_webmcp_schema::Json;

use super::standard_schema::{self, STANDARD};
use crate::js::{Js, concat};
use crate::registry::{Call, Tool};
use crate::reply::{self, Reply};

/// The options that set the hints, in the order of `HINTS`.
const HINT_OPTIONS: [&str; 4] = ["readOnly", "untrustedContent", "consequential", "debugging"];

/// The tool, and whether its JSON Schema is all that checks its input.
pub(super) fn page_tool(options: Js) -> (Tool, bool) {
    let source = options.merged(&Js::undefined());
    let described = standard_schema::describe(&source, "input")
        .and_then(|()| standard_schema::describe(&source, "output"));
    let checked_here = !options.get("inputSchema").is(STANDARD);
    let hints = HINT_OPTIONS.map(|option| options.is(option));
    let mut tool = Tool::new(
        &source,
        hints,
        Rc::new(move |call| Box::pin(run(call, options.clone()))),
    );
    if let Err(reason) = described {
        tool.refuse(&reason);
    }
    (tool, checked_here)
}

async fn run(mut call: Call, options: Js) -> Reply {
    let standard = options.get("inputSchema").get(STANDARD);
    if standard.is_missing() {
        call.check()?;
    } else {
        call.convert();
        let verdict = standard.call_async("validate", &[&call.input]).await;
        call.input = standard_schema::value(&verdict.map_err(|thrown| thrown.message())?)?;
    }
    call.go_on()?;
    let returned = options
        .call_async(
            "execute",
            &[&call.input, &Js::record(&[("signal", &call.signal)])],
        )
        .await;
    shape(&returned.map_err(|thrown| thrown.message())?)
}

/// Makes a result of whatever `execute` returned.
fn shape(returned: &Js) -> Reply {
    if returned.is_string() {
        return Ok(reply::text(returned));
    }
    let text = returned.stringify().map_err(|thrown| {
        concat(&[
            "The tool ran, but its result is not JSON: ",
            &thrown.message(),
        ])
    })?;
    if text.is_missing() {
        return Ok(reply::say("Done."));
    }
    let value = text.parsed().unwrap_or(text);
    Ok(if is_result(&value) {
        value
    } else {
        reply::json(&value)
    })
}

/// Whether `value` is a whole result, and not an app's record that has a `content` list too.
fn is_result(value: &Js) -> bool {
    let content = value.get("content");
    let is_block = |block: &Js| {
        matches!(
            block.text("type").as_str(),
            "text" | "image" | "audio" | "resource" | "resource_link"
        )
    };
    content.is_array()
        && content.to_vec().iter().all(is_block)
        && value
            .members()
            .all(|(key, _)| matches!(&*key, "content" | "structuredContent" | "isError" | "_meta"))
}
