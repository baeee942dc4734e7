//! A client's message, borrowed from the body in one pass.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::reader::{Raw, Reader, Unreadable, text_of, unless_null};
use super::{Fault, Reply};
use crate::body::without_bom;
use crate::tool::ParsedOnce;

/// An id is echoed in the reply, and a progress token in every report.
const MAX_ID_BYTES: usize = 1024;

pub(crate) struct Message<'a> {
    id: Option<&'a str>,
    method: Option<Cow<'a, str>>,
    pub(crate) params: Params<'a>,
}

/// The parameters of every method that is served.
#[derive(Default)]
pub(crate) struct Params<'a> {
    pub(crate) name: Option<Raw<'a>>,
    pub(crate) arguments: Option<Raw<'a>>,
    pub(crate) parsed_arguments: ParsedOnce,
    pub(crate) cursor: Option<Raw<'a>>,
    pub(crate) protocol_version: Option<Raw<'a>>,
    pub(crate) input_responses: Option<Raw<'a>>,
    pub(crate) request_state: Option<Raw<'a>>,
    #[cfg_attr(not(feature = "stdio"), allow(dead_code))]
    pub(crate) request_id: Option<Raw<'a>>,
    pub(crate) meta: Meta<'a>,
}

#[derive(Default)]
pub(crate) struct Meta<'a> {
    pub(crate) version: Option<Raw<'a>>,
    pub(crate) capabilities: Option<Raw<'a>>,
    pub(crate) progress_token: Option<&'a str>,
    /// W3C's `traceparent`, `tracestate` and `baggage`.
    pub(crate) trace: [Option<Raw<'a>>; 3],
}

impl<'a> Message<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, Reply> {
        let mut params = Params::default();
        let keys = ["jsonrpc", "id", "method", "params", "result", "error"];
        let members = Reader::whole(text, |reader| {
            reader.members(keys, |reader, key| match key {
                "params" => params.read(reader),
                _ => reader.skip(),
            })
        });
        let [jsonrpc, sent_id, method, _, result, error] =
            members.map_err(|cause| unreadable(text, cause))?;
        let id = sent_id.and_then(|raw| string_or_integer(raw.get()));
        let method = method.and_then(text_of);
        let wrong = |why| Err(Fault::invalid_request(why).reply(id));
        if jsonrpc.and_then(text_of).as_deref() != Some("2.0") {
            return wrong(r#"The message needs "jsonrpc": "2.0"."#);
        }
        if sent_id.is_some() && id.is_none() {
            return wrong("An id is an integer or a string of at most 1 KiB, and never null.");
        }
        if method.is_none() && result.or(error).is_none() {
            return wrong("The message needs a method, as a string.");
        }
        Ok(Self { id, method, params })
    }

    /// The id of a message that is not going to be served, if that much can be read.
    pub(crate) fn id_in(text: &str) -> Option<&str> {
        #[derive(Deserialize)]
        struct Outline<'a> {
            #[serde(borrow)]
            id: &'a RawValue,
        }
        let object = Some(text).filter(|text| is_object(text))?;
        string_or_integer(serde_json::from_str::<Outline<'_>>(object).ok()?.id.get())
    }

    /// The id as JSON text. A notification has none.
    pub(crate) fn id(&self) -> Option<&'a str> {
        self.id
    }

    /// `None` for a client's response.
    pub(crate) fn method(&self) -> Option<&str> {
        self.method.as_deref()
    }
}

impl<'a> Params<'a> {
    fn read(&mut self, reader: &mut Reader<'a>) -> Result<(), Unreadable> {
        let keys = [
            "name",
            "arguments",
            "_meta",
            "cursor",
            "protocolVersion",
            "inputResponses",
            "requestState",
            "requestId",
        ];
        let members = reader.members(keys, |reader, key| match key {
            "arguments" => reader
                .modest_value()
                .map(|value| self.parsed_arguments = value.into()),
            "_meta" => self.meta.read(reader),
            _ => reader.skip(),
        })?;
        [
            self.name,
            self.arguments,
            _,
            self.cursor,
            self.protocol_version,
            self.input_responses,
            self.request_state,
            self.request_id,
        ] = members.map(unless_null);
        Ok(())
    }
}

impl<'a> Meta<'a> {
    fn read(&mut self, reader: &mut Reader<'a>) -> Result<(), Unreadable> {
        let keys = [
            "io.modelcontextprotocol/protocolVersion",
            "io.modelcontextprotocol/clientCapabilities",
            "progressToken",
            "traceparent",
            "tracestate",
            "baggage",
        ];
        let members = reader.members(keys, |reader, _| reader.skip())?;
        let [version, capabilities, token, trace @ ..] = members.map(unless_null);
        *self = Self {
            version,
            capabilities,
            progress_token: token.and_then(|raw| string_or_integer(raw.get())),
            trace,
        };
        Ok(())
    }
}

/// Says why `text` is no message.
#[cold]
fn unreadable(text: &str, Unreadable(cause): Unreadable) -> Reply {
    match serde_json::from_str::<&RawValue>(text) {
        Err(syntax) => Fault::unparsable(format!("The body is not JSON: {syntax}.")).reply(None),
        Ok(_) if is_object(text) => {
            let fault = Fault::invalid_request(format!("The message is malformed: {cause}."));
            fault.reply(Message::id_in(text))
        }
        Ok(_) => Fault::invalid_request("The body must be one JSON-RPC message.").reply(None),
    }
}

fn is_object(json: &str) -> bool {
    json.trim_ascii_start().starts_with('{')
}

fn string_or_integer(json: &str) -> Option<&str> {
    let is_integer = || {
        json.bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'-')
    };
    (json.len() <= MAX_ID_BYTES && (json.starts_with('"') || is_integer())).then_some(json)
}

pub(crate) fn body_text(body: &[u8]) -> Result<&str, Reply> {
    simdutf8::basic::from_utf8(without_bom(body))
        .map_err(|_| Fault::unparsable("The body is not UTF-8.").reply(None))
}
