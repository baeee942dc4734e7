//! What a page with no bundler is served.

use std::io::Read;

use axum::response::Html;
use flate2::read::GzDecoder;
use suprnova_agents::routing::get;
use suprnova_agents::{PageTools, WebMcpConfig};

use crate::support::blog::*;

#[tokio::test]
async fn the_runtime_is_served_hashed_immutable_and_compressed() {
    let head = async |tools: PageTools| tools.head().await.map(Html);
    let (client, _) = serve(
        routes().route("/plain", get(head)),
        config().app_url("https://app.example/team"),
    );
    let page = client.get("/team/plain").send().await;
    assert_eq!(page.tool_names(), ["search_posts"]);
    let text = page.text();
    let entry = text
        .split(r#"<script type="module" src=""#)
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    assert!(
        entry.starts_with("/team/_agents/") && entry.ends_with("/page.js"),
        "{entry}"
    );

    let plain = client
        .get(entry)
        .header("accept-encoding", "br, gzip;q=0")
        .send()
        .await;
    assert_eq!(
        plain.bytes(),
        include_bytes!("../../../pkg/dist/standalone/page.js")
    );
    assert_eq!(
        plain.header("cache-control"),
        Some("public, max-age=31536000, immutable")
    );
    assert_eq!(
        plain.header("content-type"),
        Some("text/javascript; charset=utf-8")
    );

    let packed = client
        .get(entry)
        .header("accept-encoding", "br, GZIP")
        .send()
        .await;
    let mut unpacked = Vec::new();
    GzDecoder::new(packed.bytes())
        .read_to_end(&mut unpacked)
        .unwrap();
    assert_eq!(
        (&*unpacked, packed.header("content-encoding")),
        (plain.bytes(), Some("gzip"))
    );
    client
        .get("/team/_agents/0000000000000000/page.js")
        .send()
        .await
        .assert_status(404);
}

#[tokio::test]
async fn pages_carry_the_trial_token_and_the_tools_policy() {
    let webmcp = WebMcpConfig::new()
        .origin_trial_token("abc==\r\n")
        .allow_tools(["https://Widget.example/"]);
    let (client, _) = serve(routes(), config().webmcp(webmcp));
    let page = client.get("/").send().await;
    assert_eq!(page.header("origin-trial"), Some("abc=="));
    assert_eq!(
        page.header("permissions-policy"),
        Some(r#"tools=(self "https://widget.example")"#)
    );
    assert_eq!(
        client
            .get("/search?q=x")
            .send()
            .await
            .header("origin-trial"),
        None
    );

    let (denied, _) = serve(routes(), config().webmcp(WebMcpConfig::new().deny_tools()));
    assert_eq!(
        denied.get("/").send().await.header("permissions-policy"),
        Some("tools=()")
    );
    assert_eq!(
        blog().0.get("/").send().await.header("permissions-policy"),
        None
    );
}
