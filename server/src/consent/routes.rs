use std::sync::Arc;

use axum::routing::get;

use super::guard::guard_routes;
use super::json;
use super::pages::{Frame, STYLESHEET, approval, authorize, connected, stylesheet};
use crate::mounts::Mounts;
use crate::oauth::AuthorizationServer;

/// Mounts the routes that a browser calls.
pub(crate) fn mount(server: &Arc<AuthorizationServer>, mounts: &mut Mounts) {
    let frame = Frame::new(server);
    let mut routes = vec![
        (
            server.route("authorize"),
            frame.serve(get(authorize::start)),
        ),
        (
            server.route("authorizations/{id}"),
            get(json::show).post(json::decide),
        ),
    ];
    for (page, route) in [
        (
            &server.approval_page,
            get(approval::show).post(approval::decide),
        ),
        (
            &server.connected_agents_page,
            get(connected::show).post(connected::revoke),
        ),
    ] {
        if !page.is_custom {
            routes.push((page.path.clone(), frame.serve(route)));
        }
    }
    // A custom list of agents may share its route with other settings, so it is left to the app.
    let paths = routes
        .iter()
        .map(|(path, _)| path)
        .chain([&server.approval_page.path]);
    guard_routes(&paths.cloned().collect::<Vec<_>>(), &server.site, mounts);
    mounts.browser.extend(routes);
    mounts
        .machine
        .push((server.route(STYLESHEET), get(stylesheet)));
}
