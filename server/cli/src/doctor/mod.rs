//! `suprnova doctor`: the requests that a client makes, in its order. It never calls a tool.

mod address;
mod challenge;
mod cors;
mod endpoint;
mod http;
mod issuer;
mod report;
mod resource;
mod rpc;
mod schemas;
mod tools;

use std::process::ExitCode;

use anyhow::ensure;
use url::Url;

use http::Http;
use report::{Fault, Report};
use rpc::Endpoint;

#[derive(clap::Args)]
pub(crate) struct Doctor {
    /// The app's address, or its MCP endpoint's, as clients are given it
    #[arg(value_parser = address::parse)]
    url: Url,
    /// A token to list tools with, so that the protected ones are checked too
    #[arg(long, env = "SUPRNOVA_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// The origin of a client that runs in a browser and must be let in; may be repeated
    #[arg(long = "origin", value_name = "ORIGIN", value_parser = address::parse)]
    origins: Vec<Url>,
}

impl Doctor {
    pub(crate) async fn run(self) -> anyhow::Result<ExitCode> {
        let token = self.token.as_deref().map(bare_token);
        let token = token.filter(|token| !token.is_empty());
        ensure!(
            token.is_none() || address::is_secure(&self.url),
            "a token is sent only over https, or to this machine"
        );
        ensure!(
            token.is_none_or(|token| token.bytes().all(|byte| byte.is_ascii_graphic())),
            "the token holds a space or a character that is not ASCII"
        );
        let mut report = Report::hiding(token);
        let found = endpoint::find(&Http::new()?, &self.url, &mut report).await;
        if let Some(endpoint) = report.check(found) {
            self.walk(&endpoint, token, &mut report).await;
        }
        Ok(report.finish())
    }

    async fn walk(&self, endpoint: &Endpoint, token: Option<&str>, report: &mut Report) {
        report.line(endpoint::newest_revision(endpoint, token).await);
        report.line(endpoint::refuses_get(endpoint).await);

        let challenge = challenge::for_a_bad_token(endpoint, report).await;
        let challenge = report.check(challenge);
        let issuer = resource::issuer(endpoint, challenge.as_ref(), report).await;
        if let Some(issuer) = report.check(issuer).flatten() {
            let checked = issuer::check(endpoint, &issuer, report).await;
            report.check(checked);
        }

        report.line(cors::allows_own_origin(endpoint).await);
        for origin in &self.origins {
            report.line(cors::allows(endpoint, origin).await);
        }
        report.line(cors::refuses_strangers(endpoint).await);

        let checked = tools::check(endpoint, token, report).await;
        report.check(checked);
    }
}

/// People paste the whole value of the header.
fn bare_token(text: &str) -> &str {
    let text = text.trim().trim_matches(['"', '\'']);
    match text.split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => token.trim(),
        _ => text.trim(),
    }
}
