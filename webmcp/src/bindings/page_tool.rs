//! A front-end tool whose `execute` is JavaScript.

use std::rc::Rc;

use super::standard_schema;
use crate::js::Js;
use crate::registry::{Call, Tool};
use crate::reply::{self, Reply};

/// The options that set the hints.
const HINT_OPTIONS: [&str; 4] = ["readOnly", "untrustedContent", "consequential", "debugging"];

pub(super) fn page_tool(options: Js) -> Rc<Tool> {
    let source = options.merged(Js::undefined()).with("options", &options);
    source.set(
        "standard",
        standard_schema::describe(&source, "inputSchema", "input"),
    );
    standard_schema::describe(&source, "outputSchema", "output");
    Tool::new(
        source,
        &options,
        &HINT_OPTIONS,
        Box::new(|call| Box::pin(run(call))),
    )
}

async fn run(mut call: Call) -> Reply {
    let standard = call.tool.source.get("standard");
    if standard.is_missing() {
        call.check()?;
    } else {
        call.convert();
        call.input =
            standard_schema::value(standard.call_async("validate", (&call.input,)).await?)?;
        call.go_on()?;
    }
    let options = Js::record().with("signal", &call.signal);
    shape(
        call.tool
            .source
            .get("options")
            .call_async("execute", (&call.input, options))
            .await?,
    )
}

/// Makes a result of whatever `execute` returned.
fn shape(returned: Js) -> Reply {
    if returned.is_string() {
        return Ok(reply::text(returned));
    }
    let text = returned.stringify().map_err(|thrown| {
        Js::from("The tool ran, but its result is not JSON: ").plus(thrown.message())
    })?;
    if text.is_missing() {
        return Ok(reply::text("Done.".into()));
    }
    let value = text.parsed();
    Ok(if is_result(&value) {
        value
    } else {
        reply::json(value)
    })
}

/// Whether `value` is a whole result, and not an app's record that has a `content` list too.
fn is_result(value: &Js) -> bool {
    let content = value.get("content");
    content.is_array()
        && value
            .keys()
            .message()
            .matches("^((content|structuredContent|isError|_meta)(,|$))+$")
        && content.into_items().all(|block| {
            block
                .get("type")
                .matches("^(text|image|audio|resource(_link)?)$")
        })
}
