//! An app in this thread, with every part on, that reaches no network.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::http::request::{Builder, Parts};
use axum::http::{Request, Response, header};
use serde_json::{Value, json};
use suprnova_agents::{
    Account, AgentAuth, AgentsConfig, App, CallLimit, Database, FetchError, Fetcher, Host,
    HostError, IdentityType, OAuthClient, OAuthServer, SigningKey, StaticTokens, ToolCaller,
    TrustedIssuer, async_trait,
};
use tokio::runtime::{self, Runtime};
use tower::ServiceExt;

use crate::tools::{RUNS, routes, scope};

pub(crate) const URL: &str = "https://app.example";
pub(crate) const TOKEN: &str = "the-token";
pub(crate) const REDIRECTS: [&str; 2] = ["https://editor.example/back", "http://127.0.0.1/back"];

const AMPLE: CallLimit = CallLimit::new(u32::MAX, Duration::from_secs(1));
/// Keeps the tables under their limits, which would turn every input into the same refusal.
const REQUESTS_PER_APP: u32 = 5000;

thread_local! {
    static RUNTIME: Runtime = runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    static APP: RefCell<Option<App>> = RefCell::default();
    static REQUESTS: Cell<u32> = Cell::default();
}

pub(crate) struct Exchange {
    pub(crate) response: Response<Bytes>,
    /// What the handlers saw.
    pub(crate) runs: Vec<Value>,
}

impl Exchange {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(self.response.body()).expect("the answer is JSON")
    }
}

/// No input is the server's fault, so no answer may be a 5xx.
pub(crate) fn send(request: Builder, body: impl Into<Bytes>) -> Exchange {
    let request = request.body(Body::from(body.into())).expect("a request");
    let response = RUNTIME.with(|runtime| {
        runtime.block_on(async {
            let Ok(response) = app().oneshot(request).await;
            let (head, body) = response.into_parts();
            Response::from_parts(head, to_bytes(body, usize::MAX).await.expect("a body"))
        })
    });
    assert!(!response.status().is_server_error(), "{response:?}");
    Exchange {
        response,
        runs: RUNS.take(),
    }
}

pub(crate) fn post(path: &str) -> Builder {
    Request::post(path).header(header::HOST, "app.example")
}

/// A `tools/call` on 2026-07-28, from a client that can ask its user.
pub(crate) fn call(name: &str, mut params: Value) -> Exchange {
    params["name"] = name.into();
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": { "elicitation": {} },
    });
    let request = post("/mcp")
        .header("mcp-protocol-version", "2026-07-28")
        .header("mcp-method", "tools/call")
        .header("mcp-name", name);
    let message = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
    send(request, message.to_string())
}

fn app() -> App {
    if REQUESTS.replace((REQUESTS.get() + 1) % REQUESTS_PER_APP) == 0 {
        APP.set(Some(routes().agents(config()).finish()));
    }
    APP.with_borrow(|app| app.clone().expect("made above"))
}

fn config() -> AgentsConfig {
    let oauth = OAuthServer::new()
        .connection(Database::connect_lazy("sqlite::memory:").expect("a valid URL"))
        .client_metadata_fetcher(Offline)
        .client(OAuthClient::new("editor", "Editor", REDIRECTS))
        .registration_limit(AMPLE)
        .user_limit(AMPLE);
    let key = SigningKey::generate();
    let provider = TrustedIssuer::new("https://ai.example", "https://ai.example/keys", "Provider");
    let agents = AgentAuth::new()
        .signing_key(key.id(), key.pem())
        .enable(IdentityType::IdentityAssertion)
        .trust(provider)
        .key_fetch(Offline);
    let user = ToolCaller::user(1).scopes([scope::WRITE]);
    AgentsConfig::new()
        .app_url(URL)
        .app_env("testing")
        .app_key("a key that outlives each app of a run")
        .host(SignedIn)
        .resolver(StaticTokens::new().token("the", TOKEN, user))
        .trusted_proxies(["10.0.0.0/8"])
        .caller_limit(AMPLE)
        .address_limit(AMPLE)
        .request_limit(AMPLE)
        .oauth_server(oauth)
        .agent_auth(agents)
}

struct SignedIn;

impl Host for SignedIn {
    async fn viewer(&self, _: &mut Parts) -> Result<Option<Account>, HostError> {
        self.account("1").await
    }

    async fn account(&self, id: &str) -> Result<Option<Account>, HostError> {
        Ok(Some(Account::new(id, "epoch")))
    }
}

/// Answers every URL with a key set that signed nothing, and is no client's document.
struct Offline;

#[async_trait]
impl Fetcher for Offline {
    async fn fetch(&self, _: Request<Bytes>, _: usize) -> Result<Response<Bytes>, FetchError> {
        thread_local!(static KEYS: Bytes = key_set());
        Ok(Response::new(KEYS.with(Bytes::clone)))
    }
}

/// The base point of P-256.
fn key_set() -> Bytes {
    let x = "axfR8uEsQkf4vOblY6RA8ncDfYEt6zOg9KE5RdiYwpY";
    let y = "T-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU";
    let key = json!({ "kty": "EC", "crv": "P-256", "kid": "k", "x": x, "y": y });
    json!({ "keys": [key] }).to_string().into()
}
