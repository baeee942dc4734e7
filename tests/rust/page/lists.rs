//! Each page lists the tools that its viewer may call.

use axum::Json;
use axum::extract::Query;
use axum::response::{Html, IntoResponse};
use serde_json::{Value, json};
use suprnova_agents::routing::{get, post};
use suprnova_agents::{PageTools, Refusal, Router, tool};

use crate::support::blog::*;

async fn adding(
    tools: PageTools,
    Query(names): Query<Vec<(String, String)>>,
) -> Result<Html<String>, Refusal> {
    tools.add(names.iter().map(|(name, _)| name))?;
    page(tools).await
}

#[tokio::test]
async fn the_list_follows_the_route_and_the_viewer() {
    let group = Router::new()
        .route("/a", get(page))
        .with_tools(["update_post"])
        .route("/b", get(page));
    let (guest, _) = serve(routes().nest("/group", group), config());
    let user = guest.acting_as(7);
    assert_eq!(
        guest.get("/posts").send().await.tool_names(),
        ["search_posts"]
    );
    assert_eq!(
        user.get("/posts").send().await.tool_names(),
        ["search_posts", "create_post", "delete_post"]
    );
    assert_eq!(user.get("/").send().await.tool_names(), ["search_posts"]);
    assert_eq!(
        user.get("/group/a").send().await.tool_names(),
        ["search_posts", "update_post"]
    );
    assert_eq!(
        user.get("/group/b").send().await.tool_names(),
        ["search_posts"]
    );
}

#[tokio::test]
async fn a_handler_adds_tools_for_one_response() {
    let user = serve(routes().route("/add", get(adding)), config())
        .0
        .acting_as(7);
    assert_eq!(
        user.get("/add?update_post&search_posts")
            .send()
            .await
            .tool_names(),
        ["search_posts", "update_post"]
    );
    assert_eq!(user.get("/add").send().await.tool_names(), ["search_posts"]);
    for name in ["sync_posts", "no_such_tool"] {
        user.get(&format!("/add?{name}"))
            .send()
            .await
            .assert_status(500)
            .assert_error(name);
    }
}

#[tokio::test]
async fn an_entry_has_all_four_hints_and_its_text_stays_text() {
    let html = blog()
        .0
        .acting_as(7)
        .get("/posts")
        .header("x-issue-token", "\"><b>")
        .send()
        .await
        .text()
        .into_owned();
    let (element, meta) = html.split_once("</script>").unwrap();
    assert_eq!(
        meta,
        r#"<meta name="csrf-token" content="&quot;&gt;&lt;b&gt;">"#
    );
    let json = element
        .strip_prefix(r#"<script type="application/json" id="suprnova-agent-tools">"#)
        .unwrap();
    assert!(!json.contains('<'));

    let list: Value = serde_json::from_str(json).unwrap();
    let hints = |read: bool, consequential: bool, untrusted: bool| json!({ "readOnlyHint": read, "consequentialHint": consequential, "untrustedContentHint": untrusted, "debugging": false });
    assert_eq!(list[0]["description"], "Search <b>posts</b>.</script>");
    assert_eq!(list[0]["annotations"], hints(true, false, false));
    assert_eq!(
        (&list[1]["annotations"], &list[1]["title"]),
        (&hints(false, false, true), &json!("Create a post"))
    );
    assert_eq!(
        list[2]["annotations"],
        hints(false, true, false),
        "a DELETE route is destructive"
    );
    assert_eq!(
        (&list[2]["method"], &list[2]["path"]),
        (&json!("DELETE"), &json!("/posts/{id}"))
    );
}

#[tokio::test]
async fn only_a_list_that_depends_on_the_viewer_is_private() {
    let cached = async |tools: PageTools| {
        (
            [("cache-control", "Public, max-age=60, s-maxage=600")],
            page(tools).await,
        )
    };
    let routes = routes()
        .route("/open", get(cached))
        .route("/mixed", get(cached).with_tools(["create_post"]));
    let (client, _) = serve(routes, config());

    let open = client
        .get("/open")
        .header("cookie", "user=down")
        .send()
        .await;
    assert_eq!(
        open.assert_ok().header("cache-control"),
        Some("Public, max-age=60, s-maxage=600"),
        "no viewer is read"
    );
    for viewer in [client.clone(), client.acting_as(7)] {
        assert_eq!(
            viewer.get("/mixed").send().await.header("cache-control"),
            Some("private, max-age=60")
        );
    }
    assert_eq!(
        client
            .get("/open")
            .header("x-issue-token", "t")
            .send()
            .await
            .header("cache-control"),
        Some("private, max-age=60")
    );
    client
        .get("/mixed")
        .header("cookie", "user=down")
        .send()
        .await
        .assert_status(503);
}

#[tokio::test]
async fn inertia_gets_the_list_on_the_first_visit_and_on_each_later_one() {
    let later = async || {
        (
            [("x-inertia", "true")],
            "{\"component\":\"Posts\",\"props\":{}}\n",
        )
    };
    let first = async |tools: PageTools| {
        let mut page = json!({ "component": "Posts" });
        tools
            .merge_into(&mut page)
            .await
            .map(|()| ([("x-inertia", "true")], Json(page)))
            .into_response()
    };
    let routes = routes()
        .route("/later", get(later).with_tools(["create_post"]))
        .route("/first", get(first));
    let (guest, _) = serve(routes, config());

    let visit = guest
        .acting_as(7)
        .get("/later")
        .header("x-inertia", "true")
        .send()
        .await;
    assert_eq!(visit.tool_names(), ["search_posts", "create_post"]);
    assert_eq!(
        (
            visit.json()["component"].take(),
            visit.header("cache-control")
        ),
        (json!("Posts"), Some("private"))
    );
    assert_eq!(
        visit.header("content-length"),
        Some(&*visit.bytes().len().to_string())
    );
    assert_eq!(
        guest
            .get("/later")
            .header("x-inertia", "true")
            .send()
            .await
            .tool_names(),
        ["search_posts"]
    );
    assert_eq!(
        guest.get("/first").send().await.tool_names(),
        ["search_posts"]
    );
    assert_eq!(
        guest
            .get("/first")
            .header("x-inertia", "true")
            .send()
            .await
            .text()
            .matches("agentTools")
            .count(),
        1
    );
    assert!(
        !guest
            .get("/search?q=x")
            .header("x-inertia", "true")
            .send()
            .await
            .text()
            .contains("agentTools")
    );
}

macro_rules! many_tools {
    ($($handler:ident $name:literal)*) => {
        $(#[tool(name = $name, description = "One of many.", callers = [public])] async fn $handler() {})*
        const MANY: &[&str] = &[$($name),*];
        fn many() -> Router {
            Router::new().route("/add", get(adding))$(.route(concat!("/", $name), post($handler)))*
        }
    };
}

many_tools!(
    m0 "m0" m1 "m1" m2 "m2" m3 "m3" m4 "m4" m5 "m5" m6 "m6" m7 "m7" m8 "m8"
    m9 "m9" m10 "m10" m11 "m11" m12 "m12" m13 "m13" m14 "m14" m15 "m15" m16 "m16" m17 "m17"
    m18 "m18" m19 "m19" m20 "m20" m21 "m21" m22 "m22" m23 "m23" m24 "m24" m25 "m25" m26 "m26"
    m27 "m27" m28 "m28" m29 "m29" m30 "m30" m31 "m31" m32 "m32" m33 "m33" m34 "m34" m35 "m35"
    m36 "m36" m37 "m37" m38 "m38" m39 "m39" m40 "m40" m41 "m41" m42 "m42" m43 "m43" m44 "m44"
    m45 "m45" m46 "m46" m47 "m47" m48 "m48" m49 "m49" m50 "m50" m51 "m51" m52 "m52" m53 "m53"
    m54 "m54" m55 "m55" m56 "m56" m57 "m57" m58 "m58" m59 "m59" m60 "m60" m61 "m61" m62 "m62"
    m63 "m63" m64 "m64"
);

#[tokio::test]
async fn a_page_offers_at_most_64_tools() {
    assert!(
        faults(many().share_tools(MANY.iter().copied()), config())
            .contains("at most 64 tools, and `m64` is one too many")
    );
    let (client, _) = serve(many().share_tools(MANY[..64].iter().copied()), config());
    assert_eq!(client.get("/add?m0").send().await.tool_names().len(), 64);
    client
        .get("/add?m64")
        .send()
        .await
        .assert_status(500)
        .assert_error("m64");
}
