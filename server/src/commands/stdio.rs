use std::sync::Arc;

use clap::Args;

use crate::caller::ToolCaller;
use crate::mcp::{serve_lines, take_stdout};
use crate::resolvers::{ResolveError, load_account};
use crate::routing::App;
use crate::scope::{Scope, declared_scopes};

#[derive(Clone, Debug, Args)]
pub struct Stdio {
    /// Call as the user with this id [default: a guest]
    #[arg(long, value_name = "ID")]
    user: Option<String>,
    /// A scope that the user's calls hold; may be repeated [default: all]
    #[arg(
        long = "scope",
        value_name = "SCOPE",
        requires = "user",
        value_delimiter = ','
    )]
    scopes: Vec<String>,
    /// Serve the tools of this endpoint [default: the main one]
    #[arg(long, value_name = "PATH")]
    endpoint: Option<String>,
}

impl Stdio {
    pub(super) async fn run(
        self,
        app: impl Future<Output = Result<App, String>>,
    ) -> Result<(), String> {
        // Before the app boots, since its first log line may go to stdout.
        let output = take_stdout().map_err(|error| format!("stdout cannot be used: {error}"))?;
        let app = app.await?;
        let wanted = self
            .endpoint
            .as_deref()
            .map(|path| path.trim_end_matches('/'));
        let server = app
            .servers()
            .iter()
            .find(|server| wanted.is_none_or(|path| server.settings.path == path));
        let server = server.ok_or("--endpoint names no endpoint. `agents:list` shows them.")?;
        let caller = self.caller()?;
        match load_account(&app.runtime().site, caller.clone()).await {
            Ok(_) => {}
            Err(ResolveError::Unavailable(cause)) => {
                return Err(format!("The user cannot be loaded: {cause}"));
            }
            Err(_) => return Err("--user names no user of this app.".into()),
        }
        serve_lines(Arc::clone(server), caller, tokio::io::stdin(), output)
            .await
            .map_err(|error| format!("stdio failed: {error}"))
    }

    fn caller(&self) -> Result<ToolCaller, String> {
        let Some(user) = &self.user else {
            return Ok(ToolCaller::guest());
        };
        let declared: Vec<_> = declared_scopes().iter().map(Scope::name).collect();
        if let Some(unknown) = self
            .scopes
            .iter()
            .find(|scope| !declared.contains(&scope.as_str()))
        {
            return Err(format!(
                "There is no scope {unknown:?}. The scopes are {declared:?}."
            ));
        }
        let held = declared
            .into_iter()
            .filter(|name| self.scopes.is_empty() || self.scopes.iter().any(|scope| scope == name));
        Ok(ToolCaller::user(user).scopes(held).client("stdio"))
    }
}
