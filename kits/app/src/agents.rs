//! Who may call the tools, and how they sign in.

use suprnova_agents::{AgentsConfig, AxumLogin, OAuthServer};

use crate::accounts::SIGNED_IN_AT;
use crate::state::AppState;

pub(crate) const APPROVAL_PAGE: &str = "/oauth/approve";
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
    let settings = &state.settings;
    let host = AxumLogin::new(state.users.clone())
        .describe(|user, account| match user.verified_at {
            Some(_) => account.with_verified_email(&user.email),
            None => account,
        })
        .sign_in_time_key(SIGNED_IN_AT);

    let mut oauth = OAuthServer::new().connection(state.agents_database.clone());
    if state.kit.has_consent_pages() {
        oauth = oauth
            .custom_approval_page(APPROVAL_PAGE)
            .custom_connected_agents_page(CONNECTED_PAGE);
    }

    let config = AgentsConfig::new()
        .app_name(&settings.app_name)
        .app_env(&settings.app_env)
        .app_url(settings.url(""))
        .trusted_proxies(&settings.trusted_proxies)
        .host(host)
        .oauth_server(oauth)
        .instructions("These are the user's own notes. Search before you add one.")
        // One sign-in then serves reading and writing. Deleting asks again.
        .sign_in_scopes([scope::NOTES_READ, scope::NOTES_WRITE]);
    Ok(state.kit.configure(state, config))
}
