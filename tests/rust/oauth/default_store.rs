//! The default depends on the environment and the working directory, so each boot is a process.

use std::path::Path;
use std::process::Command;

use suprnova_agents::{OAuthClient, OAuthServer};

use super::fixture::*;
use crate::support::blog;

const TEST: &str = "oauth::default_store::grants_outlive_a_restart_with_no_connection_given";
const IS_NODE: &str = "SUPRNOVA_TEST_NODE";

/// Connects on its first boot in a folder, and calls with that token on every boot.
async fn run_node() {
    let world = World::new().await;
    let server = OAuthServer::new().client(OAuthClient::new(CLIENT, "Editor", [CALLBACK]));
    let node = world.serve(blog::routes(), world.config(server).app_env("production"));
    if !Path::new("token").exists() {
        std::fs::write("token", node.connect(&[]).await.access).unwrap();
    }
    let answer = node.call(&std::fs::read_to_string("token").unwrap()).await;
    println!("the call answered {}", answer.status());
}

fn boot(folder: &Path, database_url: &str) -> String {
    let output = Command::new(std::env::current_exe().unwrap())
        .args([TEST, "--exact", "--nocapture"])
        .envs([(IS_NODE, "1"), ("DATABASE_URL", database_url)])
        .current_dir(folder)
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[tokio::test]
async fn grants_outlive_a_restart_with_no_connection_given() {
    if std::env::var_os(IS_NODE).is_some() {
        return run_node().await;
    }
    let folder = tempfile::tempdir().unwrap();
    for (database_url, expected) in [
        ("", "answered 200"),
        ("", "answered 200"),
        ("\"sqlite://suprnova-agents.sqlite\"\r", "answered 200"),
        ("sqlite:other.sqlite", "answered 401"),
        ("sqlite::memory:", "a restart empties"),
        ("mysql://db/app", "must start with sqlite: or postgres:"),
    ] {
        let output = boot(folder.path(), database_url);
        assert!(output.contains(expected), "{database_url}: {output}");
    }
}
