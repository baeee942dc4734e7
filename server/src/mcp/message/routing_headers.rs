//! The headers that repeat parts of the body for proxies, and must agree with it.

use std::borrow::Cow;

use axum::http::{HeaderMap, HeaderName, HeaderValue};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::{Fault, Message, Revision, text_of};

/// What a request says in one header.
#[derive(Clone, Copy, Default)]
enum Sent<'a> {
    #[default]
    Absent,
    Once(&'a HeaderValue),
    /// A proxy could read one of them, and this server another.
    Repeated,
}

impl<'a> Sent<'a> {
    fn and(self, value: &'a HeaderValue) -> Self {
        match self {
            Self::Absent => Self::Once(value),
            _ => Self::Repeated,
        }
    }

    fn text(self) -> Result<Option<&'a str>, ()> {
        match self {
            Self::Absent => Ok(None),
            Self::Once(value) => Ok(Some(value.to_str().map_err(drop)?.trim_ascii())),
            Self::Repeated => Err(()),
        }
    }

    fn decoded(self) -> Result<Option<Cow<'a, str>>, ()> {
        let text = self.text()?;
        let Some(encoded) =
            text.and_then(|text| text.strip_prefix("=?base64?")?.strip_suffix("?="))
        else {
            return Ok(text.map(Cow::from));
        };
        let bytes = STANDARD.decode(encoded).map_err(drop)?;
        Ok(Some(String::from_utf8(bytes).map_err(drop)?.into()))
    }
}

#[derive(Default)]
pub(crate) struct RoutingHeaders<'a> {
    version: Sent<'a>,
    method: Sent<'a>,
    name: Sent<'a>,
}

impl<'a> RoutingHeaders<'a> {
    /// One walk costs less than hashing the three names.
    pub(crate) fn of(headers: &'a HeaderMap) -> Self {
        let mut found = Self::default();
        for (name, value) in headers {
            let sent = match name.as_str() {
                "mcp-protocol-version" => &mut found.version,
                "mcp-method" => &mut found.method,
                "mcp-name" => &mut found.name,
                _ => continue,
            };
            *sent = sent.and(value);
        }
        found
    }
}

/// The revision that a request is written in. `headers` is `None` over stdio, where `assumed` is
/// what `initialize` settled.
pub(crate) fn negotiate(
    message: &Message<'_>,
    method: &str,
    headers: Option<&RoutingHeaders<'_>>,
    assumed: Revision,
) -> Result<Revision, Fault> {
    let meta = &message.params.meta;
    let header = match headers {
        Some(headers) => headers
            .version
            .text()
            .map_err(|()| Fault::header_mismatch("MCP-Protocol-Version"))?,
        None => None,
    };
    let known =
        |version: &str| Revision::parse(version).ok_or_else(|| Fault::unsupported_version(version));
    if meta.version.is_none() && header != Some(Revision::July2026.as_str()) {
        return match header {
            _ if method == "initialize" => Ok(assumed),
            Some(version) => known(version),
            None => Ok(assumed),
        };
    }
    let version = meta
        .version
        .and_then(text_of)
        .ok_or_else(|| Fault::missing_meta("protocolVersion", "a string"))?;
    if !meta
        .capabilities
        .is_some_and(|capabilities| capabilities.get().starts_with('{'))
    {
        return Err(Fault::missing_meta("clientCapabilities", "an object"));
    }
    if headers.is_some() && header != Some(&version) {
        return Err(Fault::header_mismatch("MCP-Protocol-Version"));
    }
    known(&version)
}

/// Older revisions need neither header, but one that is sent must still be true.
pub(crate) fn check_routing_headers(
    message: &Message<'_>,
    method: &str,
    headers: &RoutingHeaders<'_>,
    revision: Revision,
) -> Result<(), Fault> {
    let optional = !revision.is_modern();
    if !headers
        .method
        .text()
        .is_ok_and(|sent| sent.map_or(optional, |sent| sent == method))
    {
        return Err(Fault::header_mismatch("Mcp-Method"));
    }
    let Some(name) = message
        .params
        .name
        .and_then(text_of)
        .filter(|_| method == "tools/call")
    else {
        return Ok(());
    };
    if !headers
        .name
        .decoded()
        .is_ok_and(|sent| sent.map_or(optional, |sent| sent == name))
    {
        return Err(Fault::header_mismatch("Mcp-Name"));
    }
    Ok(())
}

/// An input property marked `x-mcp-header`.
pub(crate) struct HeaderArgument {
    header: HeaderName,
    path: Vec<String>,
}

impl HeaderArgument {
    /// Every marked property of a schema. The boot has checked the marks with the rest of the input.
    pub(crate) fn all_in(schema: &Value) -> Vec<Self> {
        let mut found = Vec::new();
        for (field, property) in schema["properties"].as_object().into_iter().flatten() {
            let mark = property["x-mcp-header"].as_str();
            let header =
                mark.and_then(|mark| HeaderName::try_from(format!("mcp-param-{mark}")).ok());
            let own = header.map(|header| Self {
                header,
                path: Vec::new(),
            });
            for mut marked in own.into_iter().chain(Self::all_in(property)) {
                marked.path.insert(0, field.clone());
                found.push(marked);
            }
        }
        found
    }

    /// The header's name, and the argument that it repeats.
    pub(crate) fn find<'a>(&'a self, arguments: &'a Value) -> (&'a HeaderName, &'a Value) {
        (
            &self.header,
            self.path
                .iter()
                .fold(arguments, |value, field| &value[field]),
        )
    }

    pub(crate) fn check(
        &self,
        arguments: &Value,
        headers: &HeaderMap,
        revision: Revision,
    ) -> Result<(), Fault> {
        let (_, value) = self.find(arguments);
        // The handler would read the argument out of a stringified object, where no proxy sees it.
        let mut parents = self.path.iter().scan(arguments, |parent, field| {
            Some(std::mem::replace(parent, &parent[field]))
        });
        let is_hidden = parents.any(Value::is_string);
        let sent = headers
            .get_all(&self.header)
            .iter()
            .fold(Sent::Absent, Sent::and);
        let agrees = sent.decoded().is_ok_and(|sent| match (value, sent) {
            _ if is_hidden && revision.is_modern() => false,
            (_, None) => value.is_null() || !revision.is_modern(),
            (Value::String(text), Some(sent)) => *text == sent,
            (Value::Bool(flag), Some(sent)) => sent.parse() == Ok(*flag),
            (Value::Number(number), Some(sent)) => match number.as_i128() {
                Some(integer) => sent.parse() == Ok(integer),
                None => sent.parse().ok() == number.as_f64(),
            },
            _ => false,
        });
        agrees
            .then_some(())
            .ok_or_else(|| Fault::header_mismatch(self.header.as_str()))
    }
}
