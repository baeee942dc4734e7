//! The new request that an MCP call sends into the app.

use std::net::SocketAddr;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::{ConnectInfo, Request};
use axum::http::{Extensions, HeaderMap, HeaderName, HeaderValue, Uri, header};
use serde_json::Value;
use suprnova_webmcp_schema::{fill_path, query_string};

use crate::tool::Tool;

const JSON: HeaderValue = HeaderValue::from_static("application/json");

/// Empty, with room for what axum and this crate add. `Extensions` has no `with_capacity`.
static ROOMY: LazyLock<Extensions> = LazyLock::new(|| {
    let mut extensions = Extensions::new();
    extensions.insert(0_u8);
    extensions.insert(0_u16);
    extensions.insert(0_u32);
    extensions.insert(0_u64);
    extensions.clear();
    extensions
});

/// What the route may learn of the MCP client's own request.
pub(crate) struct Origin<'a> {
    pub(crate) headers: &'a HeaderMap,
    pub(crate) peer: Option<SocketAddr>,
}

/// The headers that are copied. A list of what to leave out would miss the next credential.
#[derive(Default)]
pub(crate) struct Forwarding(Vec<HeaderName>);

impl Forwarding {
    pub(crate) fn new(extra: &[String]) -> Result<Self, String> {
        let parse = |text: &String| {
            let name = HeaderName::try_from(text.trim())
                .map_err(|_| format!("forward_header: {text:?} is not a header's name. Write one such as \"x-tenant\"."))?;
            let is_ours =
                name.as_str().starts_with("content-") || name.as_str().starts_with("suprnova-");
            if is_ours
                || [
                    header::COOKIE,
                    header::AUTHORIZATION,
                    header::ACCEPT_ENCODING,
                ]
                .contains(&name)
            {
                return Err(format!(
                    "forward_header: `{name}` is never passed on. Remove it; the route reads its `ToolCaller`."
                ));
            }
            Ok(name)
        };
        extra.iter().map(parse).collect::<Result<_, _>>().map(Self)
    }

    fn copies(&self, name: &HeaderName) -> bool {
        let always = matches!(
            name.as_str(),
            "host"
                | "forwarded"
                | "x-forwarded-for"
                | "x-forwarded-host"
                | "x-forwarded-proto"
                | "x-real-ip"
                | "traceparent"
                | "tracestate"
                | "baggage"
                | "x-request-id"
        );
        always || self.0.contains(name)
    }
}

/// `arguments` is a JSON object, and `uri` their [`target`].
pub(crate) fn build_request(
    tool: &Tool,
    uri: Uri,
    arguments: Bytes,
    origin: &Origin<'_>,
    forwarding: &Forwarding,
) -> Request {
    let mut headers = HeaderMap::with_capacity(3);
    headers.insert(header::ACCEPT, JSON);
    headers.insert(header::CONTENT_TYPE, JSON);
    for (name, value) in origin
        .headers
        .iter()
        .filter(|(name, _)| forwarding.copies(name))
    {
        headers.append(name.clone(), value.clone());
    }

    let mut request = Request::new(arguments.into());
    *request.method_mut() = tool.method.clone();
    *request.uri_mut() = uri;
    *request.headers_mut() = headers;
    *request.extensions_mut() = ROOMY.clone();
    if let Some(peer) = origin.peer {
        request.extensions_mut().insert(ConnectInfo(peer));
    }
    request
}

/// Layers and `Query` extractors see a query, but nothing in it that the input would ignore.
pub(crate) fn mcp_target(tool: &Tool, arguments: &Value) -> Result<Uri, String> {
    if !tool.takes_query() {
        return target(tool, arguments);
    }
    let members = arguments.as_object().into_iter().flatten();
    let known = members.filter(|(key, _)| (tool.definition.knows_argument)(key));
    target(
        tool,
        &known.map(|(key, value)| (key, value.clone())).collect(),
    )
}

/// The address of a call. An error is a sentence for the agent.
pub(crate) fn target(tool: &Tool, arguments: &Value) -> Result<Uri, String> {
    let path = fill_path(&tool.path, arguments).map_err(|errors| errors.to_string())?;
    let target = match tool.takes_query().then(|| query_string(arguments)) {
        Some(query) if !query.is_empty() => format!("{path}?{query}"),
        _ => path,
    };
    Uri::try_from(target)
        .map_err(|error| format!("The arguments do not fit in the route's address: {error}."))
}
