//! The optional parts of an app, and the order in which they are mounted.

use std::sync::Arc;

use crate::boot_error::BootError;
use crate::mounts::Mounts;
use crate::site::Site;

#[derive(Default)]
pub(super) struct Parts {
    #[cfg(feature = "oauth")]
    oauth_server: Option<crate::OAuthServer>,
    #[cfg(feature = "agent-auth")]
    agent_auth: Option<crate::AgentAuth>,
    #[cfg(feature = "live")]
    pub(super) live: crate::live::Setup,
}

impl super::AgentsConfig {
    /// Runs an OAuth server, by which users let MCP clients act as them. It needs a [`host`](Self::host).
    #[cfg(feature = "oauth")]
    pub fn oauth_server(mut self, server: crate::OAuthServer) -> Self {
        self.parts.oauth_server = Some(server);
        self
    }

    /// Lets agents register by themselves, and users claim them. It needs [`oauth_server`](Self::oauth_server).
    #[cfg(feature = "agent-auth")]
    pub fn agent_auth(mut self, agent_auth: crate::AgentAuth) -> Self {
        self.parts.agent_auth = Some(agent_auth);
        self
    }

    /// The settings of the Live components that `Router::live` routes.
    #[cfg(feature = "live")]
    pub fn live(mut self, config: crate::live::LiveConfig) -> Self {
        self.parts.live.config = Some(config);
        self
    }

    /// The policies that Live asks before a headless mount, and before an action marked `authorize`.
    #[cfg(feature = "live")]
    pub fn gate(mut self, gate: crate::Gate) -> Self {
        self.parts.live.gate = Some(gate);
        self
    }
}

impl Parts {
    pub(super) fn mount(self, site: &Arc<Site>, mounts: &mut Mounts, faults: &mut BootError) {
        #[cfg(feature = "agent-auth")]
        if self.agent_auth.is_some() && self.oauth_server.is_none() {
            faults.push("agent_auth issues its tokens through the OAuth server. Add `.oauth_server(OAuthServer::new())`.");
        }
        #[cfg(feature = "oauth")]
        if let Some(server) = self.oauth_server
            && let Some(server) = faults.check(server.mount(site, mounts))
        {
            crate::consent::mount(&server, mounts);
            #[cfg(feature = "agent-auth")]
            if let Some(agent_auth) = self.agent_auth
                && let Some(agents) = faults.check(agent_auth.mount(&server, mounts))
            {
                crate::consent::mount_claims(&server, &agents, mounts);
            }
        }
        let _ = (site, mounts, faults);
    }
}
