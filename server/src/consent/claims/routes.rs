use axum::routing::{get, post};

use super::{json, page};
use crate::agent_auth::AgentService;
use crate::consent::guard::guard_routes;
use crate::consent::pages::Frame;
use crate::mounts::Mounts;
use crate::oauth::AuthorizationServer;

/// Mounts the claim routes that a browser calls.
pub(crate) fn mount_claims(
    server: &AuthorizationServer,
    agents: &AgentService,
    mounts: &mut Mounts,
) {
    let claim_page = &agents.paths.claim_page;
    let [attempt, complete] =
        ["attempt", "complete"].map(|step| format!("{}/{step}", agents.paths.claim));
    guard_routes(
        &[attempt.clone(), complete.clone(), claim_page.path.clone()],
        &server.site,
        mounts,
    );
    mounts
        .browser
        .extend([(attempt, get(json::show)), (complete, post(json::confirm))]);
    if !claim_page.is_custom {
        let route = Frame::new(server).serve(get(page::show).post(page::confirm));
        mounts.browser.push((claim_page.path.clone(), route));
    }
}
