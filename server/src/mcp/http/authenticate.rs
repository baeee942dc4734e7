//! From the `Authorization` header to a caller, counted against the request budget.

use axum::http::{HeaderMap, header};

use crate::budget::Subject;
use crate::caller::{Channel, ToolCaller};
use crate::dispatch::Origin;
use crate::mcp::Server;
use crate::mcp::message::Fault;
use crate::resolvers::{ResolveContext, Unresolved, load_account};
use crate::tool::StandIn;

const MAX_TOKEN_BYTES: usize = 16 * 1024;

impl Server {
    pub(super) async fn authenticate(
        &self,
        &Origin { headers, peer }: &Origin<'_>,
        stand_in: Option<&StandIn>,
    ) -> Result<ToolCaller, Fault> {
        let address = self.runtime().site.proxies.client(peer, headers);
        let caller = match headers.contains_key(header::AUTHORIZATION) || stand_in.is_some() {
            true => Box::pin(self.resolve(headers, stand_in)).await,
            false => Ok(ToolCaller::guest()),
        };
        let caller = caller.map(|caller| caller.arriving(Channel::Mcp, address));
        // Only a refused token counts against its address, so users behind one address stay apart.
        let subject = caller
            .as_ref()
            .map_or(Subject::address(address), Subject::of);
        self.shared.request_budget.spend(subject).await?;
        match caller {
            Ok(caller) if caller.is_guest() && self.settings.requires_sign_in => {
                Err(self.sign_in_first())
            }
            caller => caller.map_err(|unresolved| self.unresolved(unresolved)),
        }
    }

    async fn resolve(
        &self,
        headers: &HeaderMap,
        stand_in: Option<&StandIn>,
    ) -> Result<ToolCaller, Unresolved> {
        let site = &self.runtime().site;
        if let Some(StandIn(caller)) = stand_in {
            return self
                .resolvers
                .bounded(load_account(site, caller.clone()))
                .await;
        }
        match bearer_token(headers).map_err(Unresolved::Invalid)? {
            Some(token) => {
                self.resolvers
                    .resolve(
                        token,
                        &ResolveContext {
                            resource: &self.resource,
                            site,
                        },
                    )
                    .await
            }
            None => Ok(ToolCaller::guest()),
        }
    }

    pub(in crate::mcp) fn unresolved(&self, unresolved: Unresolved) -> Fault {
        match unresolved {
            Unresolved::Invalid(reason) => self.invalid_token(reason),
            Unresolved::Unavailable(refusal) => refusal.into(),
        }
    }
}

/// `None` for Basic credentials, which are a proxy's business.
fn bearer_token(headers: &HeaderMap) -> Result<Option<&str>, &'static str> {
    let mut values = headers.get_all(header::AUTHORIZATION).iter();
    let (Some(value), None) = (values.next(), values.next()) else {
        return Err("there is more than one Authorization header");
    };
    let text = value
        .to_str()
        .ok()
        .filter(|text| text.len() <= MAX_TOKEN_BYTES);
    let text = text.ok_or("a token is at most 16 KiB of ASCII")?;
    match text.trim_ascii().split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
            Ok(Some(token.trim_ascii()))
        }
        Some((scheme, _)) if scheme.eq_ignore_ascii_case("basic") => Ok(None),
        _ => Err("the Authorization header must be the word Bearer, a space and the token"),
    }
}
