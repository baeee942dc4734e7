//! Protected resource metadata (RFC 9728).

use axum::Json;
use axum::routing::get;
use serde_json::json;

use super::Server;
use crate::mounts::{Mounts, open_cors};
use crate::scope::{Scope, declared_scopes};

const WELL_KNOWN: &str = "/.well-known/oauth-protected-resource";

impl Server {
    /// `None` without an issuer, since the document must name one.
    pub(super) fn metadata_url(&self) -> Option<String> {
        let url = &self.runtime().site.url;
        (!self.issuers.is_empty()).then(|| url.join(&format!("{WELL_KNOWN}{}", self.settings.path)))
    }
}

pub(crate) fn mount_resource_metadata(server: &Server, is_main: bool, mounts: &mut Mounts) {
    if server.issuers.is_empty() {
        return;
    }
    let site = &server.runtime().site;
    let document = json!({
        "resource": server.resource,
        "resource_name": server.settings.resource_name.as_ref().unwrap_or(&site.name),
        "authorization_servers": server.issuers,
        "scopes_supported": declared_scopes().iter().map(Scope::name).collect::<Vec<_>>(),
        "bearer_methods_supported": ["header"],
    });
    let route = get(Json(document)).layer(open_cors());
    let (prefix, path) = (site.url.prefix(), &server.settings.path);
    mounts
        .machine
        .push((format!("{WELL_KNOWN}{path}"), route.clone()));
    if !prefix.is_empty() {
        mounts
            .host_root
            .push((format!("{WELL_KNOWN}{prefix}{path}"), route.clone()));
    }
    if is_main {
        mounts.machine.push((WELL_KNOWN.to_owned(), route));
    }
}
