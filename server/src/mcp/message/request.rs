//! A client's message, borrowed from the body in one pass.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::{Fault, Reply};
use crate::tool::without_bom;

/// An id is echoed in the reply, and a progress token in every report.
const MAX_ID_BYTES: usize = 1024;

#[derive(Deserialize)]
pub(crate) struct Message<'a> {
    #[serde(borrow)]
    jsonrpc: Option<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "present")]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    method: Option<&'a RawValue>,
    #[serde(borrow, default, deserialize_with = "object_or_null")]
    pub(crate) params: Params<'a>,
    #[serde(borrow, default, deserialize_with = "present", alias = "error")]
    result: Option<&'a RawValue>,
}

/// The parameters of every method that is served.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub(crate) struct Params<'a> {
    pub(crate) name: Option<&'a RawValue>,
    pub(crate) arguments: Option<&'a RawValue>,
    pub(crate) cursor: Option<&'a RawValue>,
    pub(crate) protocol_version: Option<&'a RawValue>,
    pub(crate) input_responses: Option<&'a RawValue>,
    pub(crate) request_state: Option<&'a RawValue>,
    #[cfg(feature = "stdio")]
    pub(crate) request_id: Option<&'a RawValue>,
    #[serde(rename = "_meta", default, deserialize_with = "object_or_null")]
    pub(crate) meta: Meta<'a>,
}

#[derive(Default, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub(crate) struct Meta<'a> {
    #[serde(rename = "io.modelcontextprotocol/protocolVersion")]
    pub(crate) version: Option<&'a RawValue>,
    #[serde(rename = "io.modelcontextprotocol/clientCapabilities")]
    pub(crate) capabilities: Option<&'a RawValue>,
    #[serde(rename = "progressToken")]
    progress_token: Option<&'a RawValue>,
    pub(crate) traceparent: Option<&'a RawValue>,
    pub(crate) tracestate: Option<&'a RawValue>,
    pub(crate) baggage: Option<&'a RawValue>,
}

impl<'a> Meta<'a> {
    pub(crate) fn progress_token(&self) -> Option<&'a str> {
        self.progress_token.and_then(string_or_integer)
    }
}

impl<'a> Message<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, Reply> {
        let Object::<Self>(message) =
            serde_json::from_str(text).map_err(|error| unreadable(text, &error))?;
        let wrong = |why| Err(Fault::invalid_request(why).reply(message.id()));
        if message.jsonrpc.and_then(text_of).as_deref() != Some("2.0") {
            return wrong(r#"The message needs "jsonrpc": "2.0"."#);
        }
        if message.id.is_some() && message.id().is_none() {
            return wrong("An id is an integer or a string of at most 1 KiB, and never null.");
        }
        if message.method().is_none() && message.result.is_none() {
            return wrong("The message needs a method, as a string.");
        }
        Ok(message)
    }

    /// The id as JSON text. A notification has none.
    pub(crate) fn id(&self) -> Option<&'a str> {
        self.id.and_then(string_or_integer)
    }

    /// `None` for a client's response.
    pub(crate) fn method(&self) -> Option<Cow<'a, str>> {
        self.method.and_then(text_of)
    }
}

/// Says why `text` is no message, under its id if that much can be read.
fn unreadable(text: &str, error: &serde_json::Error) -> Reply {
    #[derive(Deserialize)]
    struct Outline<'a> {
        #[serde(borrow)]
        id: Option<&'a RawValue>,
    }
    if let Err(syntax) = serde_json::from_str::<&RawValue>(text) {
        return Fault::unparsable(format!("The body is not JSON: {syntax}.")).reply(None);
    }
    match serde_json::from_str::<Object<Outline<'_>>>(text) {
        Ok(Object(outline)) => {
            // serde would quote a string of any length here.
            let cause: String = error.to_string().chars().take(200).collect();
            Fault::invalid_request(format!("The message is malformed: {cause}."))
                .reply(outline.id.and_then(string_or_integer))
        }
        Err(_) => Fault::invalid_request("The body must be one JSON-RPC message.").reply(None),
    }
}

/// A JSON string's text, borrowed unless it has escapes.
pub(crate) fn text_of(raw: &RawValue) -> Option<Cow<'_, str>> {
    let inner = raw.get().strip_prefix('"')?.strip_suffix('"')?;
    if inner.contains('\\') {
        serde_json::from_str(raw.get()).ok().map(Cow::Owned)
    } else {
        Some(Cow::Borrowed(inner))
    }
}

fn string_or_integer(raw: &RawValue) -> Option<&str> {
    let text = raw.get();
    let is_integer = || {
        text.bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'-')
    };
    (text.len() <= MAX_ID_BYTES && (text.starts_with('"') || is_integer())).then_some(text)
}

/// Tells `null` from a missing member.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

fn object_or_null<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(Option::<Object<T>>::deserialize(deserializer)?
        .map(|object| object.0)
        .unwrap_or_default())
}

/// A derived struct would also accept an array of its fields.
struct Object<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_map(ObjectVisitor(PhantomData))
            .map(Self)
    }
}

struct ObjectVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

pub(crate) fn body_text(body: &[u8]) -> Result<&str, Reply> {
    str::from_utf8(without_bom(body))
        .map_err(|_| Fault::unparsable("The body is not UTF-8.").reply(None))
}
