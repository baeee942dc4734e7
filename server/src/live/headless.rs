//! An action over MCP: `mount` or `handle`, and `arguments`.

use std::sync::OnceLock;

use axum::Json;
use axum::response::{IntoResponse, Response};
use serde_json::{Map, Value, json};
use suprnova_webmcp_schema::{FieldErrors, ToolInput, read_input};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::component::{Action, Actions, Runs};
use super::context::Context;
use super::error::Result;
use super::gate::{Gate, LiveMountRequest};
use super::instance::{Failed, Instance};
use super::outcome::Outcome;
use crate::tool::{ToolDefinition, ToolResult};

const SMALLEST_CALL: &str = r#"{"jsonrpc":"2.0","id":0,"method":"tools/call","params":{"name":"","arguments":{"handle":""}}}"#;

const TOO_LARGE: &str = "The component's state no longer fits in one request, so there is no handle. \
    Start again with `mount`.";

/// A headless tool's input schema, made on first use.
#[doc(hidden)]
#[derive(Default)]
pub struct HeadlessSchema(OnceLock<Value>);

impl HeadlessSchema {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn get<Properties: ToolInput, Arguments: ToolInput>(&self) -> &Value {
        self.0.get_or_init(|| {
            let mut mount = Properties::input_schema().clone();
            let mut arguments = Arguments::input_schema().clone();
            mount["description"] = "Starts a new component. Send this or `handle`, never both.".into();
            arguments["description"] = "The action's arguments.".into();
            let needs_arguments = arguments.get("required").is_some();
            let handle = json!({
                "type": "string",
                "description": "The handle in the latest result, to act on the same component. Each works once.",
            });
            let mut schema = json!({
                "type": "object",
                "properties": { "mount": mount, "handle": handle, "arguments": arguments },
                "additionalProperties": false,
            });
            if needs_arguments {
                schema["required"] = json!(["arguments"]);
            }
            schema
        })
    }
}

/// The registry warns of the input's own fields, and these are one level down.
pub(super) fn warn_of_undescribed(tool: &ToolDefinition) {
    for part in ["mount", "arguments"] {
        let fields =
            (tool.input)().and_then(|input| input["properties"][part]["properties"].as_object());
        for (field, _) in fields
            .into_iter()
            .flatten()
            .filter(|(_, it)| it.get("description").is_none())
        {
            tracing::warn!(
                "The field `{part}.{field}` of `{}` has no description. Give it one.",
                tool.name
            );
        }
    }
}

enum Start<C: Actions> {
    Mount(C::Properties),
    Handle(String),
}

pub(super) async fn act<C: Runs<S>, S: Sync>(
    action: &Action<C::Call>,
    input: Map<String, Value>,
    mut context: Context<S>,
) -> Result<Response> {
    let (start, call) = read::<C>(action, input)?;
    let mut instance = match start {
        Start::Handle(handle) => Instance::<C>::open(&handle, &context)?,
        Start::Mount(properties) => {
            let request = LiveMountRequest(serde_json::to_value(&properties)?);
            context.service.gate.ask(
                &Gate::ability(C::NAME, "mount"),
                &context.caller,
                &request,
            )?;
            Instance::new(C::__mount(properties, &mut context).await?, &context)?
        }
    };
    let mut result = match instance.act(action, call, &mut context).await? {
        Ok(outcome) => instance.report(&outcome)?,
        Err(Failed(error)) => {
            let Some(issues) = error.issues().map(list) else {
                return Err(error);
            };
            instance.load(&mut context).await?;
            let mut result = instance.report(&Outcome::Accepted)?;
            (result["outcome"], result["issues"]) = ("invalid".into(), issues);
            result
        }
    };

    let handle = context.seal::<C>(&instance.envelope)?;
    let name = action.tool.map_or("", |tool| tool.name);
    if SMALLEST_CALL.len() + name.len() + handle.len() > context.service.max_body_bytes {
        (result["outcome"], result["message"]) = ("too_large".into(), TOO_LARGE.into());
    } else {
        let expiry = OffsetDateTime::from_unix_timestamp(instance.envelope.expires_at / 1000)?;
        (result["handle"], result["expiresAt"]) = (handle.into(), expiry.format(&Rfc3339)?.into());
    }
    if matches!(result["outcome"].as_str(), Some("invalid" | "too_large")) {
        let failure = ToolResult {
            is_error: true,
            ..ToolResult::new()
        };
        return Ok(failure.structured(result).into_response());
    }
    Ok(Json(result).into_response())
}

fn read<C: Actions>(
    action: &Action<C::Call>,
    mut input: Map<String, Value>,
) -> Result<(Start<C>, C::Call), FieldErrors> {
    // Some models fill every member, with null or "" for those they do not mean.
    input.retain(|_, value| !value.is_null() && value != "");
    let [mount, handle, arguments] = ["mount", "handle", "arguments"].map(|key| input.remove(key));
    let mut errors = FieldErrors::new();
    for key in input.keys() {
        let first = errors.len();
        errors.push(
            "",
            "Is not `mount`, `handle` or `arguments`. Put the action's arguments in `arguments`.",
        );
        errors.under_key(first, key);
    }
    let start = match (mount, handle) {
        (mount, None) => {
            under("mount", read_input(mount.unwrap_or_default()), &mut errors).map(Start::Mount)
        }
        (None, Some(Value::String(handle))) => Some(Start::Handle(handle)),
        (None, Some(_)) => {
            errors.push(
                "handle",
                "Must be the string that an earlier call returned.",
            );
            None
        }
        (Some(_), Some(_)) => {
            errors.push("handle", "Send `mount` or `handle`, never both.");
            None
        }
    };
    let call = under(
        "arguments",
        (action.read)(arguments.unwrap_or_default()),
        &mut errors,
    );
    start.zip(call).filter(|_| errors.is_empty()).ok_or(errors)
}

fn under<T>(key: &str, read: Result<T, FieldErrors>, all: &mut FieldErrors) -> Option<T> {
    let first = all.len();
    for (path, message) in read.as_ref().err().into_iter().flat_map(FieldErrors::iter) {
        all.push(path, message);
    }
    all.under_key(first, key);
    read.ok()
}

fn list(issues: &FieldErrors) -> Value {
    issues
        .iter()
        .map(|(field, message)| json!({ "field": field, "message": message }))
        .collect()
}
