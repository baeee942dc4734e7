//! Calls of several rounds. What was said so far travels in a sealed `requestState`.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::caller::ToolCaller;
use crate::mcp::Server;
use crate::mcp::message::{Fault, Params, Raw, Reply, Revision, text_of};
use crate::seal::SealError;
use crate::secret::Digest;
use crate::tool::{Answers, InputRequired, Tool};

const STATE_LIFETIME: Duration = Duration::from_secs(15 * 60);
const CONFIRM_KEY: &str = "suprnova_confirm";

#[derive(Default, Serialize, Deserialize)]
struct Carried {
    answers: Map<String, Value>,
    state: Option<Value>,
}

pub(super) struct Round {
    tool: Arc<Tool>,
    caller: ToolCaller,
    arguments: Bytes,
    /// `None` for a client that cannot be asked, or that declared nothing and answered nothing.
    answers: Option<Arc<Answers>>,
}

impl Round {
    pub(super) fn read(
        server: &Server,
        tool: &Arc<Tool>,
        params: &Params<'_>,
        arguments: &Bytes,
        revision: Revision,
        caller: &ToolCaller,
    ) -> Result<Self, Fault> {
        let mut round = Self {
            tool: Arc::clone(tool),
            caller: caller.clone(),
            arguments: arguments.clone(),
            answers: None,
        };
        let capabilities = params
            .meta
            .capabilities
            .filter(|declared| declared.get() != "{}");
        if !revision.is_modern()
            || capabilities
                .or(params.input_responses)
                .or(params.request_state)
                .is_none()
        {
            return Ok(round);
        }
        let mut carried = params
            .request_state
            .map(|state| round.open(server, state))
            .transpose()?
            .unwrap_or_default();
        let mut given = object(params.input_responses, "params.inputResponses")?;
        // A confirmation counts only for the very call that was shown to the user.
        if params.request_state.is_none() {
            given.remove(CONFIRM_KEY);
        }
        // An earlier round's answer stands, since the handler's state may rest on it.
        for (key, answer) in given {
            carried.answers.entry(key).or_insert(answer);
        }
        round.answers = Some(Arc::new(Answers {
            capabilities: object(capabilities, "clientCapabilities")?.into(),
            by_key: carried.answers,
            state: carried.state,
        }));
        Ok(round)
    }

    pub(super) fn tool(&self) -> &Tool {
        &self.tool
    }

    pub(super) fn answers(&self) -> Option<Arc<Answers>> {
        self.answers.clone()
    }

    /// The reply that stands in for running the tool, unless it needs no yes or has one.
    pub(super) fn confirm(&self, server: &Server, id: &str, revision: Revision) -> Option<Reply> {
        let question = self.tool.definition.confirm?;
        let answer = self
            .answers
            .as_ref()
            .and_then(|answers| answers.by_key.get(CONFIRM_KEY));
        match answer.and_then(|answer| answer["action"].as_str()) {
            Some("accept") => None,
            Some("decline" | "cancel") => {
                Some(server.error_result(id, "The user said no, so nothing was done.", revision))
            }
            _ => Some(self.ask(
                server,
                InputRequired::new().form_of(CONFIRM_KEY, question, &Value::Null),
                id,
                revision,
            )),
        }
    }

    pub(super) fn ask(
        &self,
        server: &Server,
        question: InputRequired,
        id: &str,
        revision: Revision,
    ) -> Reply {
        if !revision.is_modern() {
            return server.error_result(id, InputRequired::refusal().message(), revision);
        }
        let none = Answers::default();
        let so_far = self.answers.as_deref().unwrap_or(&none);
        if let Some(missing) = missing_capabilities(&question, &so_far.capabilities) {
            return Fault::missing_capabilities(missing).reply(Some(id));
        }
        let mut answers = so_far.by_key.clone();
        answers.retain(|key, _| !question.requests.contains_key(key));
        let carried = json!(Carried {
            answers,
            state: question.state.or_else(|| so_far.state.clone())
        });
        let site = &server.runtime().site;
        let state = self.with_binding(server, |binding| {
            site.sealer.seal(
                binding,
                site.clock.after(STATE_LIFETIME),
                carried.to_string().as_bytes(),
            )
        });
        let mut result = json!({ "resultType": "input_required", "requestState": state });
        if !question.requests.is_empty() {
            result["inputRequests"] = question.requests.into();
        }
        server.result(id, result, revision)
    }

    fn open(&self, server: &Server, state: Raw<'_>) -> Result<Carried, Fault> {
        let state = text_of(state).unwrap_or_default();
        let opened = self.with_binding(server, |binding| {
            server.runtime().site.sealer.open(binding, &state)
        });
        opened.and_then(|json| serde_json::from_slice(&json).map_err(|_| SealError::Invalid)).map_err(|error| {
            Fault::invalid_params(match error {
                SealError::Expired => "The requestState has expired. Start the call again without it.",
                SealError::Invalid => "The requestState was changed, or belongs to another call. Start the call again without it.",
            })
        })
    }

    fn with_binding<T>(&self, server: &Server, then: impl FnOnce(&[&str]) -> T) -> T {
        // A client may write the same arguments in another order when it repeats the call.
        let digest = match serde_json::from_slice::<Value>(&self.arguments) {
            Ok(mut arguments) => {
                arguments.sort_all_objects();
                Digest::of(arguments.to_string())
            }
            Err(_) => Digest::of(&self.arguments),
        };
        let digest = STANDARD.encode(digest.as_bytes());
        then(
            &[
                ["request state", &server.resource, self.tool.name(), &digest],
                self.caller.binding(),
            ]
            .concat(),
        )
    }
}

fn object(raw: Option<Raw<'_>>, name: &str) -> Result<Map<String, Value>, Fault> {
    let parsed = raw.map_or(Ok(Map::new()), |raw| serde_json::from_str(raw.get()));
    parsed.map_err(|_| Fault::invalid_params(format!("{name} must be an object.")))
}

fn missing_capabilities(question: &InputRequired, declared: &Value) -> Option<Value> {
    let mut missing = Value::Null;
    for request in question.requests.values() {
        let capability = request["method"].as_str()?.split('/').next()?;
        let modes = declared[capability].as_object();
        // An empty `elicitation` declares forms alone.
        let (is_declared, needed) = match request["params"]["mode"]
            .as_str()
            .filter(|_| capability == "elicitation")
        {
            Some("url") => (
                modes.is_some_and(|modes| modes.contains_key("url")),
                json!({ "url": {} }),
            ),
            Some(_) => (
                modes.is_some_and(|modes| modes.contains_key("form") || !modes.contains_key("url")),
                json!({}),
            ),
            None if ["tools", "toolChoice"]
                .iter()
                .any(|key| !request["params"][key].is_null()) =>
            {
                (
                    modes.is_some_and(|modes| modes.contains_key("tools")),
                    json!({ "tools": {} }),
                )
            }
            None => (modes.is_some(), json!({})),
        };
        if !is_declared {
            missing[capability] = needed;
        }
    }
    Some(missing).filter(|missing| !missing.is_null())
}
