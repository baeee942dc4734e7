//! Calls of several rounds. What was said so far travels in a sealed `requestState`.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::dispatch::RouteAnswer;
use crate::mcp::Server;
use crate::mcp::message::{Fault, Params, Raw, Reply, Revision, text_of};
use crate::seal::SealError;
use crate::secret::Digest;
use crate::tool::{Answers, Call, InputRequired};

const STATE_LIFETIME: Duration = Duration::from_secs(15 * 60);
const CONFIRM_KEY: &str = "suprnova_confirm";

#[derive(Default, Serialize, Deserialize)]
struct Carried {
    answers: Map<String, Value>,
    state: Option<Value>,
}

/// One round of `call`, which is the request `id`.
pub(super) struct Round<'a> {
    server: &'a Server,
    call: &'a Call,
    id: &'a str,
    revision: Revision,
}

impl Server {
    pub(super) fn round<'a>(
        &'a self,
        call: &'a Call,
        id: &'a str,
        revision: Revision,
    ) -> Round<'a> {
        Round {
            server: self,
            call,
            id,
            revision,
        }
    }
}

impl Round<'_> {
    /// `None` for a client that cannot be asked, or that declared nothing and answered nothing.
    pub(super) fn read_answers(&self, params: &Params<'_>) -> Result<Option<Arc<Answers>>, Fault> {
        let capabilities = params
            .meta
            .capabilities
            .filter(|declared| declared.get() != "{}");
        if !self.revision.is_modern()
            || capabilities
                .or(params.input_responses)
                .or(params.request_state)
                .is_none()
        {
            return Ok(None);
        }
        let mut carried = params
            .request_state
            .map(|state| self.open(state))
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
        Ok(Some(Arc::new(Answers {
            capabilities: object(capabilities, "clientCapabilities")?.into(),
            by_key: carried.answers,
            state: carried.state,
        })))
    }

    /// The reply that stands in for running the tool, unless it needs no yes or has one.
    pub(super) fn confirm(&self) -> Option<Reply> {
        let question = self.call.tool.definition.confirm?;
        let answers = self.call.answers.as_ref();
        let answer = answers.and_then(|answers| answers.by_key.get(CONFIRM_KEY));
        Some(match answer.and_then(|answer| answer["action"].as_str()) {
            Some("accept") => return None,
            Some("decline" | "cancel") => self.fail("The user said no, so nothing was done."),
            _ => self.ask(InputRequired::new().form_of(CONFIRM_KEY, question, &Value::Null)),
        })
    }

    /// The reply that a route's answer stands for, and its outcome's label.
    pub(super) fn end(&self, answer: Result<RouteAnswer, String>) -> (Reply, &'static str) {
        let outcome =
            answer.and_then(
                |answer| match answer.head.extensions.get::<InputRequired>() {
                    Some(question) => Ok((self.ask(question.clone()), "input_required")),
                    None => (self.server).success(self.id, &self.call.tool, &answer, self.revision),
                },
            );
        outcome.unwrap_or_else(|message| (self.fail(&message), "tool_error"))
    }

    fn fail(&self, message: &str) -> Reply {
        self.server.error_result(self.id, message, self.revision)
    }

    fn ask(&self, question: InputRequired) -> Reply {
        let &Self {
            server,
            call,
            id,
            revision,
        } = self;
        if !revision.is_modern() {
            return self.fail(InputRequired::refusal().message());
        }
        let none = Answers::default();
        let so_far = call.answers.as_deref().unwrap_or(&none);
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
        let state = self.with_binding(|binding| {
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

    fn open(&self, state: Raw<'_>) -> Result<Carried, Fault> {
        let state = text_of(state).unwrap_or_default();
        let opened =
            self.with_binding(|binding| self.server.runtime().site.sealer.open(binding, &state));
        opened.and_then(|json| serde_json::from_slice(&json).map_err(|_| SealError::Invalid)).map_err(|error| {
            Fault::invalid_params(match error {
                SealError::Expired => "The requestState has expired. Start the call again without it.",
                SealError::Invalid => "The requestState was changed, or belongs to another call. Start the call again without it.",
            })
        })
    }

    fn with_binding<T>(&self, then: impl FnOnce(&[&str]) -> T) -> T {
        let Call {
            tool,
            caller,
            arguments,
            ..
        } = self.call;
        let json = arguments
            .as_ref()
            .map_or(&[][..], |arguments| &arguments.json);
        // A client may write the same arguments in another order when it repeats the call.
        let digest = match serde_json::from_slice::<Value>(json) {
            Ok(mut arguments) => {
                arguments.sort_all_objects();
                Digest::of(arguments.to_string())
            }
            Err(_) => Digest::of(json),
        };
        let digest = STANDARD.encode(digest.as_bytes());
        then(
            &[
                ["request state", &self.server.resource, tool.name(), &digest],
                caller.binding(),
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
