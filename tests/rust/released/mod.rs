//! Each folder here holds a SQLite database that one version made, and the secrets that its clients
//! hold. Every later version must open it. Never change or remove the folder of a release.
//!
//! To add this version's: `cargo test -p suprnova-tests --test rust -- --ignored released::make`

mod app;
mod make;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use suprnova_agents::AgentClaimed;

use crate::lifecycles::steps::ok;
use crate::oauth::fixture::text;
use crate::support::blog::title;

const DATABASE: &str = "app.sqlite";
const NOTES: &str = "notes.json";

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("rust/released")
}

fn migrations() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/migrations")
}

fn digest_of(migration: &Path) -> String {
    let text = fs::read_to_string(migration).unwrap().replace("\r\n", "\n");
    let digest = Sha256::digest(text);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn releases() -> Vec<(PathBuf, Value)> {
    let entries = fs::read_dir(here())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let releases = entries.filter(|path| path.is_dir()).map(|folder| {
        let notes = serde_json::from_slice(&fs::read(folder.join(NOTES)).unwrap());
        (folder, notes.unwrap())
    });
    let releases: Vec<_> = releases.collect();
    assert!(!releases.is_empty());
    releases
}

#[test]
fn no_released_migration_has_changed() {
    for (_, notes) in releases() {
        for (name, digest) in notes["migrations"].as_object().unwrap() {
            let found = digest_of(&migrations().join(name));
            assert_eq!(
                *digest, found,
                "{name} has run on users' databases: add a migration instead"
            );
        }
    }
}

#[tokio::test]
async fn what_each_release_stored_still_works() {
    for (folder, notes) in releases() {
        let copy = tempfile::tempdir().unwrap();
        fs::copy(folder.join(DATABASE), copy.path().join(DATABASE)).unwrap();
        check(copy.path(), &notes).await;
    }
}

async fn check(folder: &Path, notes: &Value) {
    let events = Arc::<Mutex<Vec<Value>>>::default();
    let told = events.clone();
    let accounts = app::accounts(notes).on_claimed(move |event: AgentClaimed| {
        told.lock()
            .unwrap()
            .push(json!([event.registration_id, event.user_id]));
        async { Ok(()) }
    });
    let node = app::open(folder, accounts, 1);
    let mcp = |tokens: &Value| node.client.mcp().bearer(&text(&tokens["access_token"]));
    let author = async |tokens: &Value| {
        mcp(tokens).call("create_post", title()).await.output()["author"].clone()
    };

    let grant = &notes["grant"];
    assert_eq!(author(grant).await, "ann");
    mcp(&notes["revoked grant"]).list().await.assert_status(401);
    let counted = mcp(grant)
        .call("count_once_more", json!({ "handle": notes["handle"] }))
        .await;
    assert_eq!(counted.output()["state"]["count"], 2);
    let stale = mcp(grant)
        .call("count_once_more", json!({ "handle": notes["handle"] }))
        .await;
    stale.assert_error("stale");
    let renewed = ok(node.refresh(&text(&grant["refresh_token"])).await);
    assert_eq!(author(&renewed).await, "ann");
    node.refresh(&text(&notes["spent refresh token"]))
        .await
        .assert_status(400);
    mcp(&renewed).list().await.assert_status(401);

    let claimed = &notes["claimed agent"];
    assert_eq!(author(claimed).await, "bob");
    assert_eq!(
        author(&ok(node.trade_assertion(claimed, &[]).await)).await,
        "bob"
    );
    node.prune().await;
    assert_eq!(*events.lock().unwrap(), [notes["pending event"].clone()]);

    let waiting = &notes["waiting agent"];
    ok(node.confirm("ann", &waiting["claim"]).await);
    assert_eq!(author(&ok(node.poll(waiting).await)).await, "ann");
    node.authorize("ann", &[("client_id", &text(&notes["registered client"]))])
        .await;
}
