use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};
use sqlx::{Connection, SqliteConnection};
use suprnova_agents::SigningKey;

use super::{DATABASE, NOTES, app, check, digest_of, here, migrations};
use crate::lifecycles::steps::ok;
use crate::oauth::fixture::{CALLBACK, text};

#[tokio::test]
#[ignore = "writes into the source tree, once for each release"]
async fn this_versions_folder() {
    let work = tempfile::tempdir().unwrap();
    let notes = fill(work.path()).await;

    let folder = here().join(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&folder).expect("this version has no folder yet");
    let source = format!("sqlite://{}", work.path().join(DATABASE).display());
    let mut source = SqliteConnection::connect(&source).await.unwrap();
    let copy = sqlx::query("VACUUM INTO $1").bind(folder.join(DATABASE).to_str());
    copy.execute(&mut source).await.unwrap();
    fs::write(folder.join(NOTES), format!("{notes:#}\n")).unwrap();
}

#[tokio::test]
async fn a_database_made_now_would_pass() {
    let work = tempfile::tempdir().unwrap();
    let notes = fill(work.path()).await;
    check(work.path(), &notes).await;
}

async fn fill(folder: &Path) -> Value {
    let mut notes = json!({ "signing key, for this test alone": SigningKey::generate().pem() });
    let accounts = app::accounts(&notes).on_claimed(|_| async { Err("not now".into()) });
    let node = app::open(folder, accounts, 0);

    let first = node.connect("ann", &[]).await;
    notes["grant"] = ok(node.refresh(&text(&first["refresh_token"])).await);
    notes["spent refresh token"] = first["refresh_token"].clone();
    notes["revoked grant"] = node.connect("ann", &[]).await;
    node.revoke(&text(&notes["revoked grant"]["refresh_token"]))
        .await;
    let client = json!({ "client_name": "Registered", "redirect_uris": [CALLBACK], "token_endpoint_auth_method": "none" });
    let registered = node
        .client
        .post("/oauth/register")
        .json(&client)
        .send()
        .await;
    notes["registered client"] = registered.assert_status(201).json()["client_id"].take();

    let agent = node.anonymous().await;
    notes["claimed agent"] = node.claim(&agent, "bob").await;
    notes["pending event"] = json!([agent["registration_id"], "bob"]);
    let waiting = json!({ "type": "service_auth", "login_hint": "ann@example.com" });
    notes["waiting agent"] = ok(node.register(waiting).await);

    let mcp = node
        .client
        .mcp()
        .bearer(&text(&notes["grant"]["access_token"]));
    let counted = mcp.call("count_once_more", json!({ "mount": {} })).await;
    notes["handle"] = counted.output()["handle"].take();
    notes["migrations"] = digests().into();
    notes
}

fn digests() -> Map<String, Value> {
    let list = |folder: &Path| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let root = migrations();
    let files = list(&root).flat_map(|part| list(&part));
    let name = |file: &Path| {
        file.strip_prefix(&root)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    };
    files
        .map(|file| (name(&file), digest_of(&file).into()))
        .collect()
}
