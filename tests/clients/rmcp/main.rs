//! The official Rust client, driven line by line as `../drivers.mjs` describes.

use anyhow::{Context, Result, bail};
use rmcp::model::CallToolRequestParams;
use rmcp::service::RunningService;
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::auth::{AuthClient, AuthorizationRequest, OAuthState};
use rmcp::transport::streamable_http_client::{
    StreamableHttpClient, StreamableHttpClientTransportConfig,
};
use rmcp::{RoleClient, ServiceExt};
use serde_json::{Value, json};

type Client = RunningService<RoleClient, ()>;

struct Driver {
    options: Value,
    client: Client,
    oauth: Option<AuthClient<reqwest::Client>>,
}

#[tokio::main]
async fn main() -> Result<()> {
    let options: Value = serde_json::from_str(&std::env::args().nth(1).context("no options")?)?;
    let client = connect(reqwest::Client::new(), &options).await?;
    let mut driver = Driver {
        options,
        client,
        oauth: None,
    };
    loop {
        let reply = match driver.perform(&hear()?).await {
            Ok(result) => json!({ "result": result }),
            Err(error) => json!({ "error": format!("{error:#}") }),
        };
        println!("{reply}");
    }
}

impl Driver {
    async fn perform(&mut self, request: &Value) -> Result<Value> {
        match text(request, "do")? {
            "list" => Ok(json!(self.client.list_all_tools().await?)),
            "call" => self.call(request).await,
            _ => {
                let oauth = self.oauth.as_ref().context("not signed in")?;
                let before = oauth.get_access_token().await?;
                oauth.auth_manager.lock().await.refresh_token().await?;
                Ok(json!(oauth.get_access_token().await? != before))
            }
        }
    }

    async fn call(&mut self, request: &Value) -> Result<Value> {
        let call = CallToolRequestParams::new(text(request, "name")?.to_owned())
            .with_arguments(serde_json::from_value(request["input"].clone())?);
        loop {
            let error = match self.client.call_tool(call.clone()).await {
                Ok(result) => return Ok(json!(result)),
                Err(error) => error,
            };
            match (error.auth_challenge(), self.options["redirect"].is_string()) {
                (Some(challenge), true) => self.sign_in(challenge).await?,
                _ if error.is_authorization_required() => bail!("401 {error}"),
                _ => bail!(error),
            }
        }
    }

    async fn sign_in(&mut self, challenge: &str) -> Result<()> {
        let mut state = OAuthState::new(text(&self.options, "url")?, None).await?;
        let request = AuthorizationRequest::new(text(&self.options, "redirect")?)
            .with_client_name("rmcp")
            .with_challenge(challenge);
        state.start_authorization(request).await?;
        let url = state.get_authorization_url().await?;
        println!("{}", json!({ "authorize": url }));
        let callback = hear()?;
        let callback = callback.as_str().context("no callback")?;
        state.handle_callback_url(callback).await?;

        let manager = state.into_authorization_manager().context("no tokens")?;
        let oauth = AuthClient::new(reqwest::Client::new(), manager);
        self.client = connect(oauth.clone(), &self.options).await?;
        self.oauth = Some(oauth);
        Ok(())
    }
}

async fn connect(http: impl StreamableHttpClient, options: &Value) -> Result<Client> {
    let mut config = StreamableHttpClientTransportConfig::with_uri(text(options, "url")?);
    config.auth_header = options["token"].as_str().map(str::to_owned);
    let transport = StreamableHttpClientTransport::with_client(http, config);
    Ok(().serve(transport).await?)
}

fn hear() -> Result<Value> {
    let line = std::io::stdin().lines().next().context("no more input")?;
    Ok(serde_json::from_str(&line?)?)
}

fn text<'a>(object: &'a Value, name: &str) -> Result<&'a str> {
    object[name].as_str().with_context(|| format!("no {name}"))
}
