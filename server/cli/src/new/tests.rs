//! What a project holds. `scripts/check-kits` builds and runs one of each kit.

use std::fs;

use clap::ValueEnum;
use toml_edit::DocumentMut;

use super::{Files, Kit, Source, project};

fn made(kit: Kit) -> Files {
    project("shop", kit, &Source::Checkout("/a \"checkout\"".into())).unwrap()
}

fn manifest(files: &Files) -> DocumentMut {
    files.text("Cargo.toml").unwrap().parse().unwrap()
}

#[test]
fn no_project_holds_the_demo_or_leans_on_the_workspace() {
    for &kit in Kit::value_variants() {
        for (path, content) in &made(kit).0 {
            let text = String::from_utf8_lossy(content);
            for trace in ["DEMO_", "demo@example.com", "workspace = true", "../app/"] {
                assert!(!text.contains(trace), "{kit:?}: {path} has {trace}");
            }
            let is_test = path.starts_with("src/tests/");
            assert!(
                is_test || !text.contains(".pre_claim_scopes("),
                "{kit:?}: {path}"
            );
        }
    }
}

#[test]
fn a_project_holds_its_own_kit_and_what_that_imports() {
    let has = |kit, path: &str| made(kit).0.keys().any(|held| held.starts_with(path));
    assert!(has(Kit::Vue, "src/kits/consent/") && has(Kit::Vue, "frontend/src/pages/Notes.vue"));
    assert!(!has(Kit::Vue, "src/kits/html") && !has(Kit::Vue, "templates/plain/"));
    assert!(has(Kit::Api, "src/kits/plain.rs") && has(Kit::Api, "templates/plain/"));
    assert!(!has(Kit::Api, "src/kits/inertia") && !has(Kit::Api, "frontend/"));
}

#[test]
fn every_project_has_keys_of_its_own() {
    let [first, second] = [made(Kit::Api), made(Kit::Api)];
    let keys = first
        .text(".env")
        .unwrap()
        .lines()
        .filter(|line| line.contains("_KEY"));
    let fresh = keys.filter(|line| !second.text(".env").unwrap().contains(line));
    assert_eq!(fresh.count(), 3);
}

#[test]
fn the_libraries_come_from_where_the_program_did() {
    let library = |files: &Files, key: &str| {
        manifest(files)["dependencies"]["suprnova-agents"][key]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert!(library(&made(Kit::React), "path").starts_with("/a \"checkout\""));

    let version = env!("CARGO_PKG_VERSION");
    let record = format!(
        "[v1]\n\"suprnova-cli {version} (git+https://me:secret@git.example/a.git?branch=b#c0ffee)\" = []"
    );
    let git = project("shop", Kit::React, &Source::git_in(&record).unwrap()).unwrap();
    assert_eq!(
        [library(&git, "git"), library(&git, "rev")],
        ["https://git.example/a.git", "c0ffee"]
    );
    assert!(
        git.0
            .contains_key("frontend/vendor/suprnova-webmcp/dist/react.js")
    );

    let registry = project("shop", Kit::React, &Source::Registry).unwrap();
    assert_eq!(library(&registry, "version"), version);
    assert!(!registry.0.keys().any(|path| path.contains("vendor")));
}

#[test]
fn names_that_cargo_cannot_build_are_refused() {
    for name in ["", "1st", "my app", "a\"b", "naïve", "build", "axum"] {
        assert!(
            project(name, Kit::Api, &Source::Registry).is_err(),
            "{name}"
        );
    }
}

#[test]
fn a_folder_with_files_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("README.md"), "mine").unwrap();
    let error = made(Kit::Api).write_into(folder.path()).unwrap_err();
    assert!(error.to_string().contains("is not empty"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(
        fs::read_to_string(folder.path().join("README.md")).unwrap(),
        "mine"
    );
}

#[cfg(unix)]
#[test]
fn only_the_owner_reads_the_keys_and_scripts_can_run() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join(".git")).unwrap();
    made(Kit::Wasm).write_into(folder.path()).unwrap();
    let mode = |path| {
        fs::metadata(folder.path().join(path))
            .unwrap()
            .permissions()
            .mode()
    };
    assert_eq!(mode(".env") & 0o077, 0);
    assert_ne!(mode("frontend/build") & 0o100, 0);
}
