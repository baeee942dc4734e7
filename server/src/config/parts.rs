//! The optional parts of an app, and the order in which they are mounted.

use std::sync::Arc;

use crate::boot_error::BootError;
use crate::mounts::Mounts;
use crate::site::Site;

#[derive(Default)]
pub(super) struct Parts {
    #[cfg(feature = "oauth")]
    oauth_server: Option<crate::OAuthServer>,
}

impl super::AgentsConfig {
    /// Runs an OAuth server, by which users let MCP clients act as them. It needs a [`host`](Self::host).
    #[cfg(feature = "oauth")]
    pub fn oauth_server(mut self, server: crate::OAuthServer) -> Self {
        self.parts.oauth_server = Some(server);
        self
    }
}

impl Parts {
    pub(super) fn mount(self, site: &Arc<Site>, mounts: &mut Mounts, faults: &mut BootError) {
        #[cfg(feature = "oauth")]
        if let Some(server) = self.oauth_server
            && let Some(server) = faults.check(server.mount(site, mounts))
        {
            crate::consent::mount(&server, mounts);
        }
        let _ = (site, mounts, faults);
    }
}
