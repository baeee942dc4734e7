//! Builds the app, and finds the program that came out.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, ensure};
use serde_json::Value;
use tokio::process::Command;
use toml_edit::DocumentMut;

use super::process::start;

/// The program that `cargo run` would start. Each use of that would repeat the compiler's warnings.
pub(super) async fn program() -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--message-format", "json-render-diagnostics"]);
    let output = start(cargo.stdout(Stdio::piped()))?
        .wait_with_output()
        .await?;
    ensure!(output.status.success(), "`cargo build` failed");

    let messages = String::from_utf8_lossy(&output.stdout);
    let executable = |line| {
        Some(PathBuf::from(
            serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?,
        ))
    };
    let mut programs: Vec<_> = messages.lines().filter_map(executable).collect();
    let manifest: DocumentMut = fs::read_to_string("Cargo.toml")?.parse()?;
    if let Some(name) = manifest
        .get("package")
        .and_then(|package| package.get("default-run")?.as_str())
    {
        programs.retain(|program| program.ends_with(format!("{name}{EXE_SUFFIX}")));
    }
    ensure!(
        programs.len() < 2,
        "the project has several programs: name the app in Cargo.toml's `default-run`"
    );
    programs.pop().context("the project builds no program")
}
