//! Who may call the tools, and how they sign in.

use anyhow::Context;
use suprnova_agents::{
    AgentAuth, AgentClaimed, AgentsConfig, AxumLogin, OAuthServer, RedisBudgets,
};

use crate::accounts::{SIGNED_IN_AT, Users};
use crate::notes::Owner;
use crate::state::AppState;

pub(crate) const APPROVAL_PAGE: &str = "/oauth/approve";
pub(crate) const CLAIM_PAGE: &str = "/agent/claim";
pub(crate) const CONNECTED_PAGE: &str = "/oauth/connected";

suprnova_agents::tool_scopes! {
    /// What a user can let an agent do. The approval page shows these words.
    pub mod scope {
        NOTES_READ = "notes:read" => "Read and search your notes";
        NOTES_WRITE = "notes:write" => "Write and edit your notes";
        NOTES_DELETE = "notes:delete" => "Delete your notes";
    }
}

/// The MCP endpoint, the OAuth server and agent accounts.
pub async fn config(state: &AppState) -> anyhow::Result<AgentsConfig> {
    config_with(state, accounts(state)).await
}

/// Agent accounts. They hold no scope until a user claims them, and sign with the key in
/// `AGENT_AUTH_KEY_ID` and `AGENT_AUTH_PRIVATE_KEY`, which `agents:key` makes.
pub fn accounts(state: &AppState) -> AgentAuth {
    let notes = state.notes.clone();
    let accounts = AgentAuth::new()
        .post_claim_scopes([scope::NOTES_READ, scope::NOTES_WRITE])
        .on_claimed(move |event: AgentClaimed| {
            let notes = notes.clone();
            let (agent, user) = (
                Owner::agent(&event.registration_id),
                Owner::user(event.user_id),
            );
            async move { Ok(notes.hand_over(&agent, &user).await?) }
        });
    if state.kit.has_consent_pages() {
        return accounts.custom_claim_page(CLAIM_PAGE);
    }
    accounts
}

/// [`config`], with agent accounts set up by the caller.
pub async fn config_with(state: &AppState, accounts: AgentAuth) -> anyhow::Result<AgentsConfig> {
    let settings = &state.settings;
    let mut oauth = OAuthServer::new().connection(state.agents_database.clone());
    if state.kit.has_consent_pages() {
        oauth = oauth
            .custom_approval_page(APPROVAL_PAGE)
            .custom_connected_agents_page(CONNECTED_PAGE);
    }

    let mut config = AgentsConfig::new()
        .app_name(&settings.app_name)
        .app_env(&settings.app_env)
        .app_url(settings.url(""))
        .trusted_proxies(settings.trusted_proxies.iter().filter(|it| !it.is_empty()))
        .host(host(state.users.clone()))
        .oauth_server(oauth)
        .agent_auth(accounts)
        .instructions("These are the user's own notes. Search before you add one.")
        // One sign-in then serves reading and writing. Deleting asks again.
        .sign_in_scopes([scope::NOTES_READ, scope::NOTES_WRITE]);
    if let Some(url) = (settings.redis_url.as_deref()).filter(|url| !url.trim().is_empty()) {
        let budgets = RedisBudgets::connect(url).await;
        let budgets = budgets.context("cannot count budgets; check REDIS_URL")?;
        config = config.budget_store(budgets.key_prefix(settings.url("")));
    }
    Ok(state.kit.configure(state, config))
}

/// How the library learns who the app's users are.
fn host(users: Users) -> AxumLogin<Users> {
    AxumLogin::new(users.clone())
        .describe(|user, account| match user.verified_at {
            Some(_) => account.with_verified_email(&user.email),
            None => account,
        })
        .find(move |field, value| {
            let users = users.clone();
            async move {
                match field.as_str() {
                    "email" => Ok(Vec::from_iter(users.find(&value).await?)),
                    _ => Ok(Vec::new()),
                }
            }
        })
        .sign_in_time_key(SIGNED_IN_AT)
}
