use std::time::Duration;

use suprnova_agents::routing::get;
use suprnova_agents::{AgentsConfig, OAuthClient, OAuthServer};

use super::fixture::*;
use crate::support::blog::{self, faults};

#[tokio::test]
async fn the_issuer_must_be_known_and_https_or_loopback() {
    let world = World::new().await;
    let bare = |environment| {
        AgentsConfig::new()
            .app_env(environment)
            .oauth_server(world.server())
    };
    let with_host = |environment| bare(environment).host(world.users.clone());
    assert!(faults(blog::routes(), bare("local")).contains(".host(..)"));
    assert!(faults(blog::routes(), with_host("production")).contains("APP_URL is unset"));
    assert!(
        faults(
            blog::routes(),
            with_host("local").app_url("http://app.example")
        )
        .contains("https://")
    );
    for config in [
        with_host("local"),
        with_host("production").app_url("http://127.0.0.1:8080"),
    ] {
        assert!(blog::routes().try_agents(config).is_ok());
    }
}

#[tokio::test]
async fn a_wrong_setting_stops_the_boot_and_is_named() {
    let world = World::new().await;
    let client = || OAuthClient::new("ci", "CI", [CALLBACK]);
    let cases: [(OAuthServer, _); 14] = [
        (
            world
                .server()
                .client(OAuthClient::new("c i", "CI", [CALLBACK])),
            "no spaces",
        ),
        (world.server().route_prefix("oauth"), "route_prefix"),
        (
            world.server().approval_page("/approve/{id}"),
            "the approval page",
        ),
        (world.server().sign_in("login"), "sign_in"),
        (
            world.server().access_token_lifetime(Duration::ZERO),
            "lifetime",
        ),
        (world.server().default_scopes(["post:read"]), "post:read"),
        (
            world.server().allow_redirect_scheme("JavaScript:"),
            "javascript",
        ),
        (world.server().allow_redirect_scheme("http"), "http"),
        (world.server().allow_redirect_scheme("data"), "data"),
        (
            world.server().client(client().secret("")),
            "shorter than 16",
        ),
        (
            world
                .server()
                .client(client().jwks_uri("http://keys.example")),
            "jwks_uri",
        ),
        (
            world
                .server()
                .client(OAuthClient::new("ci", "CI", ["http://ci.example"])),
            "redirect_uris[0]",
        ),
        (world.server().client(client()).client(client()), "twice"),
        (
            world.server().approval_page("/oauth/connected"),
            "/oauth/connected",
        ),
    ];
    for (server, cause) in cases {
        let faults = faults(blog::routes(), world.config(server));
        assert!(faults.contains(cause), "{faults}");
    }
}

#[tokio::test]
async fn a_route_of_the_apps_at_a_default_page_is_a_fault() {
    let world = World::new().await;
    let routes = || blog::routes().route("/oauth/approve", get(async || ""));
    assert!(faults(routes(), world.config(world.server())).contains("/oauth/approve"));
    let custom = world.server().custom_approval_page("/oauth/approve");
    assert!(routes().try_agents(world.config(custom)).is_ok());
}
